package affected

import (
	"slices"
	"strings"

	"datum/compiler/fleet"
	"datum/schema"
)

// sudoers is the users and %groups that sudo rules name, sorted and joined
// with line ends so that it can be part of a map's key.
type sudoers string

// sudoersOf passes over sensitive files, since an alert would tell what they say.
func sudoersOf(hosts ...*fleet.Host) sudoers {
	var names []string
	for _, host := range hosts {
		if host == nil {
			continue
		}
		for _, resource := range host.Resources {
			if file, isFile := resource.Desired.(*schema.File); !isFile || !file.HoldsSudoRules() {
				continue
			}
			if text, isReadable := readableContent(resource.Resource); isReadable {
				names = append(names, schema.ParseSudoers(text).Granted...)
			}
		}
	}
	slices.Sort(names)
	return sudoers(strings.Join(slices.Compact(names), "\n"))
}

func (s sudoers) hasUser(name string) bool {
	return slices.Contains(strings.Split(string(s), "\n"), name)
}

// privilegedGroups adds the groups with a sudo rule to those that are privileged everywhere.
func (s sudoers) privilegedGroups() []string {
	groups := slices.Clone(schema.PrivilegedGroups)
	for name := range strings.SplitSeq(string(s), "\n") {
		if group, isGroup := strings.CutPrefix(name, "%"); isGroup && !slices.Contains(groups, group) {
			groups = append(groups, group)
		}
	}
	return groups
}
