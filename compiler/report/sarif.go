package report

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name  string      `json:"name"`
			Rules []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	ColumnKind string        `json:"columnKind"`
	Results    []sarifResult `json:"results"`
}

type sarifRule struct {
	ID string `json:"id"`
}

type sarifResult struct {
	RuleID  string `json:"ruleId"`
	Level   string `json:"level"`
	Message struct {
		Text string `json:"text"`
	} `json:"message"`
	Locations [1]struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine   int `json:"startLine"`
				StartColumn int `json:"startColumn"`
			} `json:"region"`
		} `json:"physicalLocation"`
	} `json:"locations"`
}

var (
	sarifBraces = strings.NewReplacer("{", "{{", "}", "}}")
	sarifLink   = regexp.MustCompile(`(\\*)\]\(`)
)

// sarifText keeps "{0}" from being a placeholder and "[text](target)" from being
// a link. Backslashes before the bracket are doubled, or they would undo its escape.
func sarifText(text string) string {
	return sarifLink.ReplaceAllString(sarifBraces.Replace(text), `$1$1\](`)
}

// SARIF prints a SARIF 2.1.0 log, as code scanning services read it.
func (r Report) SARIF() []byte {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	driver := &run.Tool.Driver
	driver.Name, driver.Rules = "datum", []sarifRule{}
	for _, finding := range r.errorsFirst() {
		if rule := (sarifRule{finding.Rule}); !slices.Contains(driver.Rules, rule) {
			driver.Rules = append(driver.Rules, rule)
		}
		result := sarifResult{RuleID: finding.Rule, Level: string(finding.Severity)}
		result.Message.Text = sarifText(describe(finding))
		place := &result.Locations[0].Physical
		place.Artifact.URI = (&url.URL{Path: r.FromGitRoot(finding.File)}).String()
		place.Region.StartLine, place.Region.StartColumn = finding.Line, finding.Column
		run.Results = append(run.Results, result)
	}
	return JSON(sarifLog{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run}})
}
