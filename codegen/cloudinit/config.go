package cloudinit

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

const configHeader = "#cloud-config"

var (
	headers   = regexp.MustCompile(`(?i)^(## template: jinja[ \t]*\n)?\s*` + configHeader + `[ \t]*\n`)
	listItem  = regexp.MustCompile(`^ *-(\s|$)`)
	endMarker = regexp.MustCompile(`^\.\.\.(\s|$)`)
	// clockValue is a number or a time to cloud-init, but only without quotes.
	clockValue = regexp.MustCompile(`^[-+]?\d.*:`)
	lineEnds   = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// Config is a cloud-config. Entries are spliced into its text, since writing it
// anew would lose its Jinja, and could change what cloud-init's YAML 1.1 reads.
type Config struct {
	name, text string
	isJinja    bool
}

// ParseConfig takes the content of the named file as a cloud-config.
func ParseConfig(name string, content []byte) (*Config, error) {
	text := lineEnds.Replace(strings.TrimPrefix(string(content), "\ufeff"))
	text = strings.TrimSuffix(strings.TrimLeft(text, " \t\n"), "\n") + "\n"
	header := headers.FindStringSubmatch(text)
	switch {
	case header == nil || !utf8.ValidString(text):
		return nil, fmt.Errorf("%s is not a cloud-config: it must be UTF-8 and start with the line %s, after any \"## template: jinja\"", name, configHeader)
	case strings.ContainsAny(text, "\u0085\u2028\u2029"):
		return nil, fmt.Errorf(`%s holds a Unicode line separator; write it as \N, \L or \P in double quotes`, name)
	case strings.Contains(text, "path: "+scriptPath):
		return nil, fmt.Errorf("%s carries a Datum script already", name)
	}
	return &Config{name: name, text: text, isJinja: header[1] != ""}, nil
}

// add returns the text with entries at the ends of write_files and runcmd, which
// cloud-init is asked to join to those of earlier parts.
func (c *Config) add(files, commands []string) (string, error) {
	draft, unmask := *c, strings.NewReplacer()
	if c.isJinja {
		draft.text, unmask = maskExpressions(c.text)
	}
	err := draft.extend("write_files", files)
	if err == nil {
		err = draft.extend("runcmd", commands)
	}
	if err == nil {
		err = draft.askToJoin()
	}
	if err != nil {
		return "", fmt.Errorf("cannot merge with %s: %w", c.name, err)
	}
	return unmask.Replace(draft.text), nil
}

// extend puts entries at the end of a top-level list.
func (c *Config) extend(key string, entries []string) error {
	before, err := c.findList(key)
	if err != nil {
		return err
	}
	if before.isInline() {
		if err := c.unfold(before); err != nil {
			return err
		}
		return c.extend(key, entries)
	}
	if err := c.splice(before, strings.Join(entries, "")); err != nil {
		return err
	}
	after, err := c.findList(key)
	if err == nil && after.length() != before.length()+len(entries) {
		return fmt.Errorf("cannot tell where %s ends; indent every line of its last entry", key)
	}
	return err
}

// visible is the text as far as YAML is concerned.
func (c *Config) visible() string {
	if c.isJinja {
		return blankStatements(c.text)
	}
	return c.text
}

// parse returns the top-level mapping.
func (c *Config) parse() (*yaml.Node, error) {
	var document, second yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(c.visible()))
	if err := decoder.Decode(&document); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) {
		return nil, errors.New("cloud-init takes only one YAML document")
	}
	if len(document.Content) == 0 || isBlank(document.Content[0]) {
		return &yaml.Node{Kind: yaml.MappingNode}, nil
	}
	if document.Content[0].Kind != yaml.MappingNode {
		return nil, errors.New("it must be a map of settings")
	}
	return document.Content[0], nil
}

// unfold rewrites the document so that its top and the list have an entry a line.
func (c *Config) unfold(l list) error {
	if c.visible() != c.text {
		return fmt.Errorf("beside Jinja statements, %s must be a list with a \"- \" before each entry", l.name)
	}
	keepUnquoted(l.root)
	l.root.Style = 0
	if l.exists() {
		l.value.Style = 0
		if l.length() == 0 {
			*l.value = yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}
		}
	}
	body := []byte{}
	if len(l.root.Content) > 0 {
		var err error
		if body, err = yaml.Dump(l.root, yaml.WithLineWidth(-1)); err != nil {
			return err
		}
	}
	header := headers.FindString(c.text)
	c.text = header + strings.TrimPrefix(string(body), header)
	return nil
}

// keepUnquoted takes the brackets from around values that would be written in
// quotes there, and so become strings. It reports whether node holds any.
func keepUnquoted(node *yaml.Node) (holdsAny bool) {
	if node.Kind == yaml.ScalarNode {
		return node.Style == 0 && (isBlank(node) || clockValue.MatchString(node.Value))
	}
	for _, child := range node.Content {
		if keepUnquoted(child) {
			node.Style &^= yaml.FlowStyle
			holdsAny = true
		}
	}
	return holdsAny
}

// splice puts entries after the list, or in a new list at the end.
func (c *Config) splice(l list, entries string) error {
	lines := slices.Collect(strings.Lines(c.text))
	visible := strings.Split(c.visible(), "\n")
	end := slices.IndexFunc(lines, endMarker.MatchString)
	if end < 0 {
		end = len(lines)
	}
	width := max(l.root.Column-1, 0)
	if l.exists() {
		start := l.key.Line
		if l.nextKey != nil {
			end = l.nextKey.Line - 1
		}
		// Comments and statements that lead up to the next key stay with it.
		for end > start && (strings.HasPrefix(lines[end-1], "#") || strings.TrimSpace(visible[end-1]) == "" && c.inStatement(lines[:end])) {
			end--
		}
		if c.inStatement(lines[:start]) || c.inStatement(lines[:end]) {
			return fmt.Errorf("line %d: %s must start and end outside Jinja's blocks; put the conditions around its entries", start, l.name)
		}
		if first := slices.IndexFunc(visible[start:end], listItem.MatchString); first >= 0 {
			width = strings.Index(visible[start+first], "-")
		}
	} else {
		entries = l.name + ":\n" + entries
	}
	above, below := strings.Join(lines[:end], ""), strings.Join(lines[end:], "")
	entries = indent(entries, width)
	if c.isJinja {
		entries = shield(above, entries, below)
	}
	c.text = above + entries + below
	return nil
}

func (c *Config) inStatement(before []string) bool {
	return c.isJinja && insideStatement(strings.Join(before, ""))
}
