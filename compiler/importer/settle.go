package importer

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"datum/compiler"
	"datum/compiler/load"
	"datum/schema"
)

// settle compiles the drafts, and leaves out what is refused until nothing is.
// So the schemas and the built-in rules decide what can be expressed.
func settle(ctx context.Context, drafts []*draft) (string, error) {
	for {
		var lines []line
		var text strings.Builder
		for _, d := range drafts {
			for _, l := range d.lines() {
				lines = append(lines, l)
				text.WriteString(l.text + "\n")
			}
		}
		if !slices.ContainsFunc(drafts, func(d *draft) bool { return !d.isLeftOut }) {
			return text.String(), nil
		}
		files := load.Files{FS: noFiles{}, WorkDir: ".", Stdin: strings.NewReader(text.String())}
		result, err := compiler.Compile(ctx, compiler.Options{Options: load.Options{Files: files, Paths: []string{load.Stdin}}})
		if err != nil || !schema.HasErrors(result.Findings) {
			return text.String(), err
		}
		if !leaveOutRefused(result.Findings, lines) {
			return "", fmt.Errorf("the accounts cannot be expressed: %s", printable(result.Findings[0].Message))
		}
	}
}

// leaveOutRefused reports whether it left anything out. It gives every reason
// for a field, such as each of its weak keys.
func leaveOutRefused(findings []schema.Finding, lines []line) bool {
	findings = slices.DeleteFunc(slices.Clone(findings), func(f schema.Finding) bool {
		if f.Severity != schema.Error || f.Line < 1 || f.Line > len(lines) {
			return true
		}
		at := lines[f.Line-1]
		return at.draft.isLeftOut || at.field != nil && at.field.isLeftOut
	})
	for _, finding := range findings {
		at := lines[finding.Line-1]
		at.draft.leaveOut(at.field, fmt.Sprintf("%s [%s]", finding.Message, finding.Rule))
	}
	return len(findings) > 0
}

// noFiles keeps a policy folder in the working folder from having a say.
type noFiles struct{}

func (noFiles) Open(string) (fs.File, error) { return nil, fs.ErrNotExist }
