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
	listItem  = regexp.MustCompile(`^( *)-(\s|$)`)
	endMarker = regexp.MustCompile(`^\.\.\.(\s|$)`)
)

// Config is a cloud-config. Entries are spliced into its text, since writing it
// anew would lose its Jinja, and could change what cloud-init's YAML 1.1 reads.
type Config struct {
	name, text string
	isJinja    bool
}

// ParseConfig takes the content of the named file as a cloud-config.
func ParseConfig(name string, content []byte) (*Config, error) {
	text := strings.ReplaceAll(strings.TrimPrefix(string(content), "\ufeff"), "\r\n", "\n")
	text = strings.TrimSuffix(strings.TrimLeft(text, " \t\n"), "\n") + "\n"
	header := headers.FindStringSubmatch(text)
	switch {
	case header == nil || !utf8.ValidString(text):
		return nil, fmt.Errorf("%s is not a cloud-config: it must be UTF-8 and start with the line %s, after any \"## template: jinja\"", name, configHeader)
	case strings.Contains(text, "path: "+scriptPath):
		return nil, fmt.Errorf("%s carries a Datum script already", name)
	}
	return &Config{name: name, text: text, isJinja: header[1] != ""}, nil
}

// add returns the text with entries at the ends of write_files and runcmd.
func (c *Config) add(files, commands string) (string, error) {
	draft, unmask := *c, strings.NewReplacer()
	if c.isJinja {
		draft.text, unmask = maskExpressions(c.text)
	}
	err := draft.extend("write_files", files)
	if err == nil {
		err = draft.extend("runcmd", commands)
	}
	if err != nil {
		return "", fmt.Errorf("cannot merge with %s: %w", c.name, err)
	}
	return unmask.Replace(draft.text), nil
}

func (c *Config) extend(key, entries string) error {
	root, err := c.parse()
	if err != nil {
		return err
	}
	at, err := findList(root, key)
	if err != nil {
		return err
	}
	if root.Style&yaml.FlowStyle != 0 || at >= 0 && isInline(root.Content[at+1]) {
		if err := c.unfold(root, key, at); err != nil {
			return err
		}
		return c.extend(key, entries)
	}
	if err := c.splice(root, key, at, entries); err != nil {
		return err
	}
	_, err = c.parse()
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

func isNull(node *yaml.Node) bool  { return node.ShortTag() == "!!null" }
func isBlank(node *yaml.Node) bool { return isNull(node) && node.Value == "" }

func isInline(list *yaml.Node) bool {
	return list.Style&yaml.FlowStyle != 0 || isNull(list) && !isBlank(list)
}

// findList returns the index of a key in root, or -1, if its value can be added to.
func findList(root *yaml.Node, key string) (at int, _ error) {
	at = -1
	for i := 0; i < len(root.Content); i += 2 {
		switch name, list := root.Content[i], root.Content[i+1]; {
		case name.Value == "<<":
			return 0, fmt.Errorf("line %d: a merge key could hide a %s; write the settings out", name.Line, key)
		case name.Value != key:
		case at >= 0:
			return 0, fmt.Errorf("line %d: %s is given twice", name.Line, key)
		case list.Kind == yaml.AliasNode || list.Anchor != "":
			return 0, fmt.Errorf("line %d: %s must be a list of its own, without an anchor or alias", name.Line, key)
		case list.Kind != yaml.SequenceNode && !isNull(list):
			return 0, fmt.Errorf("line %d: %s must be a list", name.Line, key)
		default:
			at = i
		}
	}
	return at, nil
}

// unfold rewrites the document so that its top and the list at that index have an entry a line.
func (c *Config) unfold(root *yaml.Node, key string, at int) error {
	if c.visible() != c.text {
		return fmt.Errorf("beside Jinja statements, %s must be a list with a \"- \" before each entry", key)
	}
	root.Style = 0
	if at >= 0 {
		list := root.Content[at+1]
		list.Style = 0
		if len(list.Content) == 0 {
			*list = yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}
		}
	}
	body := []byte{}
	if len(root.Content) > 0 {
		var err error
		if body, err = yaml.Dump(root, yaml.WithLineWidth(-1)); err != nil {
			return err
		}
	}
	header := headers.FindString(c.text)
	c.text = header + strings.TrimPrefix(string(body), header)
	return nil
}

// splice puts entries after the list at that index, or in a new list at the end.
func (c *Config) splice(root *yaml.Node, key string, at int, entries string) error {
	lines := slices.Collect(strings.Lines(c.text))
	visible := strings.Split(c.visible(), "\n")
	end := slices.IndexFunc(lines, endMarker.MatchString)
	if end < 0 {
		end = len(lines)
	}
	width := max(root.Column-1, 0)
	if at < 0 {
		entries = key + ":\n" + entries
	} else {
		start := root.Content[at].Line
		if at+2 < len(root.Content) {
			end = root.Content[at+2].Line - 1
		}
		// Comments and statements that lead up to the next key stay with it.
		for end > start && (strings.HasPrefix(lines[end-1], "#") || strings.TrimSpace(visible[end-1]) == "" && c.inStatement(lines[:end])) {
			end--
		}
		if c.inStatement(lines[:start]) || c.inStatement(lines[:end]) {
			return fmt.Errorf("line %d: %s must start and end outside Jinja's blocks; put the conditions around its entries", start, key)
		}
		if first := slices.IndexFunc(visible[start:end], listItem.MatchString); first >= 0 {
			width = strings.Index(visible[start+first], "-")
		}
	}
	entries = indent(entries, width)
	if c.isJinja {
		// A statement before this may eat white space, and must not reach the entries'.
		entries = "\n# Added by Datum\n" + entries
	}
	c.text = strings.Join(slices.Insert(lines, end, entries), "")
	return nil
}

func (c *Config) inStatement(before []string) bool {
	return c.isJinja && insideStatement(strings.Join(before, ""))
}
