package affected

import (
	"regexp"
	"slices"
	"strings"

	"datum/compiler/fleet"
	"datum/schema"
)

// sudoers is the users and %groups that sudo rules name, sorted and joined
// with spaces so that it can be part of a map's key.
type sudoers string

// sudoNames finds the list that starts a rule or defines an alias.
var sudoNames = regexp.MustCompile(`(?m)^[ \t]*(?:User_Alias\s+\w+\s*=\s*)?(%?[\w.$-]+(?:[ \t]*,[ \t]*!?%?[\w.$-]+)*)`)

func holdsSudoRules(file *schema.File) bool { return strings.HasPrefix(file.Path, "/etc/sudoers") }

// sudoersOf passes over sensitive files, since an alert would tell what they say.
func sudoersOf(hosts ...*fleet.Host) sudoers {
	var names []string
	for _, host := range hosts {
		if host == nil {
			continue
		}
		for _, resource := range host.Resources {
			if file, isFile := resource.Desired.(*schema.File); !isFile || !holdsSudoRules(file) {
				continue
			}
			if text, isReadable := readableContent(resource.Resource); isReadable {
				for _, match := range sudoNames.FindAllStringSubmatch(text, -1) {
					names = append(names, strings.Fields(strings.ReplaceAll(match[1], ",", " "))...)
				}
			}
		}
	}
	slices.Sort(names)
	return sudoers(strings.Join(slices.Compact(names), " "))
}

func (s sudoers) hasUser(name string) bool { return slices.Contains(strings.Fields(string(s)), name) }

// privilegedGroups adds the groups with a sudo rule to those that are privileged everywhere.
func (s sudoers) privilegedGroups() []string {
	groups := slices.Clone(schema.PrivilegedGroups)
	for name := range strings.FieldsSeq(string(s)) {
		if group, isGroup := strings.CutPrefix(name, "%"); isGroup && !slices.Contains(groups, group) {
			groups = append(groups, group)
		}
	}
	return groups
}
