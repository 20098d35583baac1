package testhost

import (
	"encoding/json"
	"strings"
	"unicode/utf8"
)

// State is how a resource, or a whole run, ended.
type State string

// The states.
const (
	Converged State = "converged"
	Drifted   State = "drifted"
	Failed    State = "failed"
	Blocked   State = "blocked"
	Skipped   State = "skipped"
)

// Action is what a run did to a resource, or plans to.
type Action string

// The actions.
const (
	None   Action = "none"
	Create Action = "create"
	Update Action = "update"
	Remove Action = "remove"
)

// Report is what a script prints with --json.
type Report struct {
	Host      string     `json:"host"`
	Manifest  string     `json:"manifest"`
	Mode      string     `json:"mode"`
	State     State      `json:"state"`
	Resources []Resource `json:"resources"`
	// Unmanaged comes only from coverage.
	Unmanaged []Unmanaged `json:"unmanaged"`
}

// Resource is one resource's result.
type Resource struct {
	Ref     string   `json:"ref"`
	State   State    `json:"state"`
	Action  Action   `json:"action"`
	Message string   `json:"message"`
	Changes []Change `json:"changes"`
	// Commands are what apply runs.
	Commands []string `json:"commands"`
	// Diff comes only from plan --diff.
	Diff string `json:"diff"`
	// Observed comes only from observe. Its keys depend on the resource's type.
	Observed map[string]any `json:"observed"`
}

// Unmanaged is something on the host that matters and is not declared.
type Unmanaged struct {
	Kind   string `json:"kind"`
	Name   string `json:"name"`
	Detail string `json:"detail"`
}

// Change is one field's value on the host and as declared.
type Change struct {
	Field       string `json:"field"`
	From        string `json:"from"`
	To          string `json:"to"`
	Correctable bool   `json:"correctable"`
}

// Report parses the output, which must be exactly one JSON document in UTF-8.
func (r Result) Report(t TB) Report {
	t.Helper()
	var report Report
	if !utf8.ValidString(r.Stdout) {
		t.Fatalf("the report is not UTF-8: %q", r.Stdout)
	}
	if err := json.Unmarshal([]byte(r.Stdout), &report); err != nil {
		t.Fatalf("the report is not one JSON document: %v\n%v", err, r)
	}
	return report
}

// Resource returns the result for a reference such as "User[deploy]", which must be there.
func (r Report) Resource(t TB, ref string) Resource {
	t.Helper()
	var refs []string
	for _, resource := range r.Resources {
		if resource.Ref == ref {
			return resource
		}
		refs = append(refs, resource.Ref)
	}
	t.Fatalf("the report has no %s, only %s", ref, strings.Join(refs, ", "))
	return Resource{}
}
