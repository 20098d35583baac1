package load

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"datum/schema"
)

var (
	surrogatePair = regexp.MustCompile(`(?i)\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}`)

	commonSlips = []struct {
		line   *regexp.Regexp
		advice string
	}{
		{regexp.MustCompile(`^ *\t`), "indent with spaces, not tabs"},
		{regexp.MustCompile(`\x{a0}`), "the line holds a no-break space; type a plain one"},
		{regexp.MustCompile("^```"), "remove the Markdown fence"},
		{regexp.MustCompile(`[\[,]\s*[A-Z]\w+\[`), `inside [ ], quote each reference, as in ["Group[deploy]"]`},
		{regexp.MustCompile(`[:-]\s+{{`), "quote a value that starts with {{"},
		{regexp.MustCompile(`:\s+[^"'{\[]*:(\s|$)`), "quote a value that holds a colon"},
	}
)

// jsonAsYAML respells the one thing in JSON that the YAML parser refuses: a
// character that is escaped as a surrogate pair.
func jsonAsYAML(data []byte) []byte {
	if !json.Valid(bytes.TrimPrefix(data, []byte("\ufeff"))) {
		return data
	}
	return surrogatePair.ReplaceAllFunc(data, func(escaped []byte) []byte {
		var char string
		if json.Unmarshal([]byte(`"`+string(escaped)+`"`), &char) != nil || char == `\` {
			return escaped
		}
		return []byte(char)
	})
}

func syntaxFinding(file string, data []byte, err error) schema.Finding {
	pos := schema.StartOf(file)
	var loadError *yaml.LoadError
	if !errors.As(err, &loadError) {
		return schema.Errorf(yamlRule, pos, "not valid YAML: %v", err)
	}
	if mark := loadError.Mark; mark.Line > 0 {
		pos.Line, pos.Column = mark.Line, max(mark.Column, 1)
	}
	if loadError.Stage == yaml.ReaderStage {
		pos = schema.After(file, string(data[:min(loadError.Mark.Index, len(data))]))
		return schema.Errorf(yamlRule, pos, "not readable as text: %s; save the file as UTF-8", loadError.Message)
	}
	if strings.Contains(loadError.Message, errTooDeep.Error()) {
		return schema.Errorf(yamlRule, pos, "%v", errTooDeep)
	}
	message := loadError.Message
	if loadError.ContextMsg != "" && loadError.ContextMark.Line != pos.Line {
		message += fmt.Sprintf(" (%s from line %d)", loadError.ContextMsg, loadError.ContextMark.Line)
	}
	return schema.Errorf(yamlRule, pos, "not valid YAML: %s%s", message, syntaxAdvice(data, pos.Line))
}

func syntaxAdvice(data []byte, lineNumber int) string {
	lines := bytes.SplitN(data, []byte("\n"), lineNumber+1)
	for _, slip := range commonSlips {
		if lineNumber <= len(lines) && slip.line.Match(lines[lineNumber-1]) {
			return "; " + slip.advice
		}
	}
	return ""
}
