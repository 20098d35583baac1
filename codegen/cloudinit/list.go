package cloudinit

import (
	"fmt"

	"go.yaml.in/yaml/v4"
)

// list is the place of a top-level list in a cloud-config.
type list struct {
	name string
	root *yaml.Node
	// These are nil if the list is not there, and nextKey also if it comes last.
	key, value, nextKey *yaml.Node
}

// findList fails if the config has something by that name which cannot be added to.
func (c *Config) findList(name string) (list, error) {
	root, err := c.parse()
	if err != nil {
		return list{}, err
	}
	found := list{name: name, root: root}
	for i := 0; i < len(root.Content); i += 2 {
		switch key, value := root.Content[i], root.Content[i+1]; {
		case key.Value == "<<":
			return list{}, fmt.Errorf("line %d: a merge key could hide a %s; write the settings out", key.Line, name)
		case key.Value != name:
			if found.exists() && found.nextKey == nil {
				found.nextKey = key
			}
		case found.exists():
			return list{}, fmt.Errorf("line %d: %s is given twice", key.Line, name)
		case value.Kind == yaml.AliasNode || value.Anchor != "":
			return list{}, fmt.Errorf("line %d: %s must be a list of its own, without an anchor or alias", key.Line, name)
		case value.Kind != yaml.SequenceNode && !isNull(value):
			return list{}, fmt.Errorf("line %d: %s must be a list", key.Line, name)
		default:
			found.key, found.value = key, value
		}
	}
	return found, nil
}

func (l list) exists() bool { return l.key != nil }

func (l list) length() int {
	if !l.exists() {
		return 0
	}
	return len(l.value.Content)
}

// isInline reports whether the list is written so that no "- " line can follow it.
func (l list) isInline() bool {
	return isFlow(l.root) || l.exists() && (isFlow(l.value) || isNull(l.value) && !isBlank(l.value))
}

func isFlow(node *yaml.Node) bool  { return node.Style&yaml.FlowStyle != 0 }
func isNull(node *yaml.Node) bool  { return node.ShortTag() == "!!null" }
func isBlank(node *yaml.Node) bool { return isNull(node) && node.Value == "" }
