package report

import "datum/schema"

// Formats has every way to print findings, by its name on the command line.
var Formats = map[string]func(Report) []byte{
	"text": Report.Text, "json": Report.JSON, "sarif": Report.SARIF, "github": Report.GitHub, "junit": Report.JUnit,
}

// JSON lists the findings for a program.
func (r Report) JSON() []byte {
	return JSON(struct {
		Findings []schema.Finding `json:"findings"`
		Waived   int              `json:"waived"`
	}{r.Findings, r.Waived})
}
