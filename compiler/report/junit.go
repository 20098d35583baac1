package report

import (
	"encoding/xml"
	"fmt"

	"datum/schema/must"
)

type junitSuites struct {
	XMLName xml.Name   `xml:"testsuites"`
	Suite   junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitOutcome `xml:"failure"`
	Skipped *junitOutcome `xml:"skipped"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit makes a test case of each finding. A warning that does not fail the run
// is a skipped one, which CI systems show without going red.
func (r Report) JUnit() []byte {
	suite := junitSuite{Name: "datum"}
	seen := map[junitCase]int{}
	for _, finding := range r.Findings {
		finding.File = r.FromGitRoot(finding.File)
		test := junitCase{Class: finding.Rule, Name: finding.String(), File: finding.File, Line: finding.Line}
		// GitLab shows only one of the cases that share a name.
		if seen[test]++; seen[test] > 1 {
			test.Name += fmt.Sprintf(" (%d)", seen[test])
		}
		outcome := &junitOutcome{Message: Sentence(finding), Text: describe(finding)}
		if r.isFatal(finding) {
			test.Failure = outcome
			suite.Failures++
		} else {
			test.Skipped = outcome
			suite.Skipped++
		}
		suite.Cases = append(suite.Cases, test)
	}
	if len(suite.Cases) == 0 {
		suite.Cases = []junitCase{{Class: "datum", Name: "validate"}}
	}
	suite.Tests = len(suite.Cases)
	text := must.Get(xml.MarshalIndent(junitSuites{Suite: suite}, "", "  "))
	return []byte(xml.Header + string(text) + "\n")
}
