package cloudinit

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// By default a later part of the user-data replaces the lists of an earlier one.
// cloud-init joins them only in a mode in which other settings stay as they were.
const (
	joinLists = "list(append)+dict(recurse_list)"
	// joinListsAndReplaceText is for a part with settings of the user's own.
	joinListsAndReplaceText = "list(append)+dict(recurse_list,recurse_str)+str()"
)

// askToJoin adds merge_how, unless the config has its own.
func (c *Config) askToJoin() error {
	root, err := c.parse()
	if err != nil || mergeSetting(root) != nil {
		return err
	}
	how := joinLists
	if c.name != "" {
		how = joinListsAndReplaceText
	}
	return c.splice(list{name: "merge_how", root: root}, " "+how+"\n")
}

func mergeSetting(root *yaml.Node) *yaml.Node {
	for _, name := range []string{"merge_how", "merge_type"} {
		for i := 0; i < len(root.Content); i += 2 {
			if root.Content[i].Value == name {
				return root.Content[i+1]
			}
		}
	}
	return nil
}

var (
	addsToLists  = regexp.MustCompile(`\b(append|prepend)\b`)
	entersLists  = regexp.MustCompile(`\brecurse[_-](list|array)\b`)
	replacesKeys = regexp.MustCompile(`\breplace\b`)
)

// Warnings lists what would go wrong if the config, which may be nil, were one part of several.
func (c *Config) Warnings() []string {
	if c == nil {
		return nil
	}
	root, err := c.parse()
	if err != nil || mergeSetting(root) == nil {
		return nil
	}
	how := strings.ToLower(wordsIn(mergeSetting(root)))
	if addsToLists.MatchString(how) && entersLists.MatchString(how) && !replacesKeys.MatchString(how) {
		return nil
	}
	return []string{c.name + " says how to merge, and does not join lists: after another part, its write_files and runcmd or Datum's are lost; use " + joinLists}
}

func wordsIn(node *yaml.Node) string {
	words := []string{node.Value}
	for _, child := range node.Content {
		words = append(words, wordsIn(child))
	}
	return strings.Join(words, " ")
}
