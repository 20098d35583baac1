package policies

import (
	"cmp"
	"encoding/json"

	"github.com/open-policy-agent/opa/v1/ast"

	"datum/schema"
	"datum/schema/must"
)

// result is what a rule may give instead of a string. Other keys are ignored.
type result struct {
	Msg      string     `json:"msg"`
	Rule     string     `json:"rule"`
	Resource schema.Ref `json:"resource"`
	Field    string     `json:"field"`
	Hosts    []string   `json:"hosts"`
}

func (r Rule) findings(value any) (findings []schema.Finding) {
	items, isSet := value.([]any)
	if object, isObject := value.(map[string]any); !isSet && (!isObject || len(object) > 0) {
		return []schema.Finding{r.wrongShape(`is not a set; write "` + r.name() + ` contains msg if { … }"`)}
	}
	for _, item := range items {
		findings = append(findings, r.finding(item))
	}
	return findings
}

func (r Rule) finding(item any) schema.Finding {
	var given result
	if message, isText := item.(string); isText {
		given.Msg = message
	} else if json.Unmarshal(must.Get(json.Marshal(item)), &given) != nil {
		given.Msg = ""
	}
	if given.Msg == "" {
		return r.wrongShape(`gave a result that is neither a message nor an object with "msg" and, as strings, "resource", "field" and "rule"`)
	}
	return schema.Finding{
		Severity: r.Severity, Rule: cmp.Or(given.Rule, r.ID), Message: given.Msg, Pos: r.Pos,
		Resource: given.Resource, Field: given.Field, Hosts: given.Hosts,
	}
}

func (r Rule) name() string { return string(r.path[len(r.path)-1].Value.(ast.String)) }

func (r Rule) wrongShape(problem string) schema.Finding {
	return schema.Errorf(FailureRule, r.Pos, "%s %s", r.path, problem)
}
