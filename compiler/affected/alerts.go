package affected

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"datum/schema"
)

// Alert is one consequence that a reviewer must not miss.
type Alert struct {
	Kind     string     `json:"kind"`
	Resource schema.Ref `json:"resource"`
	Message  string     `json:"message"`
	Hosts    []string   `json:"hosts"`
}

// The kinds of alert.
const (
	privilege = "privilege"
	unmanaged = "unmanaged"
	removal   = "removal"
	changedID = "id"
	access    = "access"
)

// gravestFirst also decides which alerts a comment that is cut short keeps.
var gravestFirst = []string{privilege, unmanaged, removal, changedID, access}

type alerts struct {
	ref  schema.Ref
	list []Alert
}

func (a *alerts) add(kind, format string, args ...any) {
	a.list = append(a.list, Alert{Kind: kind, Resource: a.ref, Message: fmt.Sprintf(format, args...)})
}

func alertsFor(seen sighting) []Alert {
	a := alerts{ref: seen.ref}
	wasPresent := seen.before != nil && !seen.before.Relations.Absent
	switch {
	case wasPresent && !seen.isHandedOver && seen.after == nil:
		a.add(unmanaged, "is no longer declared, so it stays on the hosts, unmanaged; declare state: absent to remove it")
	case wasPresent && !seen.isHandedOver:
		a.add(unmanaged, "no longer manages the %s, which stays on the hosts", subjectOf(seen.before))
	}
	if seen.after == nil {
		return a.list
	}
	if seen.after.Relations.Absent && (seen.before == nil || wasPresent || subjectOf(seen.before) != subjectOf(seen.after)) {
		a.add(removal, "will be removed%s", whereItExists(wasPresent))
	}
	switch after := seen.after.Desired.(type) {
	case *schema.User:
		a.user(earlier[schema.User](seen), after)
		a.privileges(earlier[schema.User](seen), after, seen.after.Name, seen.sudoers)
	case *schema.Group:
		a.id("gid", earlier[schema.Group](seen).GID, after.GID)
	case *schema.File:
		a.file(earlier[schema.File](seen), after)
	case *schema.Directory:
		a.directory(earlier[schema.Directory](seen), after)
	}
	return a.list
}

func whereItExists(wasPresent bool) string {
	if wasPresent {
		return ""
	}
	return " where it exists"
}

// earlier is the zero value for a resource that is new.
func earlier[T any](seen sighting) *T {
	if seen.before == nil {
		return new(T)
	}
	return any(seen.before.Desired).(*T)
}

func (a *alerts) id(field string, before, after *int64) {
	if before != nil && after != nil && *before != *after {
		a.add(changedID, "%s changes from %d to %d; hosts that have it will report that, and not correct it", field, *before, *after)
	}
}

func (a *alerts) user(before, after *schema.User) {
	a.id("uid", before.UID, after.UID)
	if before.State != schema.Present {
		before = &schema.User{}
	}
	isLeaving := after.State == schema.Absent
	if isLeaving {
		after = &schema.User{}
	}
	keysBefore, keysAfter := keysOf(before), keysOf(after)
	for _, key := range slices.Concat(keysAfter, keysBefore) {
		a.difference(access, "the key "+key, slices.Contains(keysBefore, key), slices.Contains(keysAfter, key), isLeaving || after.AuthorizedKeys != nil)
	}
	for _, secret := range []string{after.PasswordRef, before.PasswordRef} {
		a.difference(access, "the password in secret "+secret, secret != "" && secret == before.PasswordRef,
			secret != "" && secret == after.PasswordRef, isLeaving || after.PasswordRef+after.Password != "")
	}
	if after.Password != "" && before.State == schema.Present && before.Password+before.PasswordRef == "" {
		a.add(access, "loses any password")
	}
	if wasLocked := before.Locked != nil && *before.Locked; after.Locked != nil && *after.Locked != wasLocked {
		a.add(access, "%s", map[bool]string{true: "will be locked", false: "will be unlocked"}[*after.Locked])
	}
}

func (a *alerts) privileges(before, after *schema.User, name string, named sudoers) {
	isLeaving := after.State == schema.Absent
	if named.hasUser(name) {
		a.difference(privilege, "the sudo rules that name this account", before.State == schema.Present, !isLeaving, true)
	}
	for _, group := range named.privilegedGroups() {
		_, isAdjusted := after.MemberOf[group]
		isDecided := isLeaving || isAdjusted || after.Groups != nil || before.PrimaryGroup == group && after.PrimaryGroup != ""
		a.difference(privilege, "the privileged group "+group, isMember(before, group), isMember(after, group), isDecided)
	}
}

func isMember(user *schema.User, group string) bool {
	return user.State == schema.Present && (user.PrimaryGroup == group || slices.Contains(user.Joins(), group))
}

// difference tells losing something from merely no longer declaring it.
func (a *alerts) difference(kind, what string, was, is, isDecided bool) {
	switch {
	case is && !was:
		a.add(kind, "gains %s", what)
	case was && !is && isDecided:
		a.add(kind, "loses %s", what)
	case was && !is:
		a.add(unmanaged, "keeps %s on the hosts, since that is no longer managed", what)
	}
}

func (a *alerts) file(before, after *schema.File) {
	if !after.HoldsSudoRules() {
		return
	}
	rules := func(file *schema.File) string {
		if file.Payload() != nil {
			return file.Path + file.Payload().SHA256
		}
		return strings.Join(file.Secrets(), " ")
	}
	switch {
	case after.State == schema.Absent && before.State == schema.Present:
		a.add(privilege, "takes away the sudo rules in %s", after.Path)
	case rules(after) != "" && rules(after) != rules(before):
		a.add(privilege, "sets the sudo rules in %s", after.Path)
	}
}

func (a *alerts) directory(before, after *schema.Directory) {
	isRecursive := func(folder *schema.Directory) bool {
		return folder.State == schema.Absent && folder.Recursive != nil && *folder.Recursive
	}
	if isRecursive(after) && (!isRecursive(before) || before.Path != after.Path) {
		a.add(removal, "deletes everything inside %s", after.Path)
	}
	for _, glob := range after.Reclaim {
		if after.State == schema.Present && (!slices.Contains(before.Reclaim, glob) || before.Path != after.Path) {
			a.add(removal, "sets aside undeclared files that match %s/%s", after.Path, glob)
		}
	}
}

func gatherAlerts(changes []*Change, deletedHosts []string) []Alert {
	gathered, places := []Alert{}, map[[2]string]int{}
	if len(deletedHosts) > 0 {
		gathered = append(gathered, Alert{Kind: unmanaged, Hosts: deletedHosts, Message: "a Host that is deleted keeps all that it has, unmanaged"})
	}
	for _, change := range changes {
		for _, alert := range change.alerts {
			key := [2]string{string(alert.Resource), alert.Message}
			if _, known := places[key]; !known {
				places[key], alert.Hosts = len(gathered), []string{}
				gathered = append(gathered, alert)
			}
			gathered[places[key]].Hosts = append(gathered[places[key]].Hosts, change.hosts...)
		}
	}
	for i := range gathered {
		slices.Sort(gathered[i].Hosts)
		gathered[i].Hosts = slices.Compact(gathered[i].Hosts)
	}
	slices.SortStableFunc(gathered, func(a, b Alert) int {
		return cmp.Compare(slices.Index(gravestFirst, a.Kind), slices.Index(gravestFirst, b.Kind))
	})
	return gathered
}
