package accounts

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/testhost"
)

// Few names and values, so that host and manifest often meet on the same ones.
var (
	userNames  = []string{"ann", "ann.b", "Bob", "cy", "dee"}
	groupNames = []string{"red", "red-2", "blue", "green"}
	textValues = map[string][]string{
		"shell": {"/bin/sh", "/bin/bash"}, "comment": {"", "Zoë", "a, b"}, "home": {"/srv/one", "/srv/two"},
	}
	expiryDays = map[string]string{"never": "", "2040-01-01": "25567"}
)

func TestPropertyOneRunDoesWhatWasPlannedAndNoMore(t *testing.T) {
	checkProperty(t, func(t *rapid.T, h *testhost.Host) {
		writeHashes(h)
		twin, given := testhost.New(t, h.Platform), drawHost(t)
		writeHashes(twin)
		h.Sh(given)
		twin.Sh(given)
		m := model{t: t, before: readFacts(h), want: facts{}}
		m.drawManifest()
		script := testhost.Compile(t, m.manifest)
		t.Log(m.manifest)

		effect := check.WatchEffect(h)
		plan, apply := suite.PlanThenApply(t, h, script)
		check.Twin{Script: script, Full: h, Effect: effect(), Exit: m.exit, Prepared: twin}.Agrees(t)
		check.Exit(t, apply, m.exit)
		m.allowPrimaryInList(readFacts(h))
		checkFacts(t, h, m.before, m.want)
		check.Prediction(t, plan, apply)
		check.Settled(t, h, script, m.exit)
	})
}

func pick[V any](t *rapid.T, label string, values ...V) V {
	return rapid.SampledFrom(values).Draw(t, label)
}

func coin(t *rapid.T, label string) bool { return rapid.Bool().Draw(t, label) }

func subset(t *rapid.T, label string, names []string) (some []string) {
	for _, name := range names {
		if coin(t, label+" "+name) {
			some = append(some, name)
		}
	}
	return some
}

// drawHost returns the commands that make some of the groups and users.
func drawHost(t *rapid.T) string {
	commands := []string{hashVariables}
	groups := subset(t, "host has", groupNames)
	for _, name := range groups {
		commands = append(commands, fmt.Sprintf("groupadd -g %d %s", 5000+slices.Index(groupNames, name), name))
	}
	for _, name := range subset(t, "host has", userNames) {
		primary := "-U"
		if coin(t, "shared primary group") {
			primary = "-g " + pick(t, "primary group", slices.Concat(groups, []string{"users"})...)
		}
		commands = append(commands, fmt.Sprintf("useradd -u %d %s -G '%s' -s %s -c '%s' %s %s",
			6000+slices.Index(userNames, name), primary, joinList(subset(t, "member of", groups)),
			pick(t, "shell", textValues["shell"]...), pick(t, "comment", textValues["comment"]...),
			pick(t, "password", `-p "$old"`, `-p "!$old"`, `-p '*'`, `-p "$old" -e 2040-01-01`), name))
	}
	return strings.Join(commands, "\n")
}

// model draws a manifest and works out, apart from the script, what it should do to a host.
type model struct {
	t      *rapid.T
	before facts

	manifest string
	usable   []string // groups that a user may name
	listed   []string // users whose memberships are declared
	want     facts
	exit     int
}

// now gives a fact as it will be after what has been declared so far.
func (m *model) now(key string) string {
	if value, changed := m.want[key]; changed {
		return value
	}
	return m.before[key]
}

func (m *model) drawManifest() {
	m.manifest, m.usable = declare.Group("users"), []string{"users"}
	var leaving []string
	for i, name := range groupNames {
		switch pick(m.t, name, "present", "undeclared", "absent") {
		case "present":
			m.manifest += declare.Group(name, m.drawID("%"+name, "gid", 5000+i)...)
			m.want["%"+name] = present
		case "absent":
			leaving = append(leaving, name)
			continue
		}
		if m.now("%"+name) == present {
			m.usable = append(m.usable, name)
		}
	}
	for i, name := range userNames {
		switch pick(m.t, name, "present", "present", "undeclared", "absent") {
		case "present":
			m.manifest += declare.User(name, slices.Concat(m.drawID(name, "uid", 6000+i), m.drawRecord(name), m.drawGroups(name), m.drawLogin(name))...)
			m.want[name] = present
		case "absent":
			m.manifest += declare.AbsentUser(name)
			m.want[name], m.want[name+" groups"] = absent, ""
		}
	}
	for _, name := range leaving {
		m.removeGroup(name)
	}
}

func (m *model) drawID(account, field string, usual int) []string {
	id := strconv.Itoa(usual + pick(m.t, "id offset", 0, 0, 0, 100))
	switch key := account + " " + field; {
	case coin(m.t, "no id"):
		return nil
	case m.before[account] == absent:
		m.want[key] = id
	case m.before[key] != id:
		m.exit = check.ExitDrifted
	}
	return []string{field + ": " + id}
}

func (m *model) drawRecord(name string) (fields []string) {
	for _, field := range subset(m.t, "declare", slices.Sorted(maps.Keys(textValues))) {
		m.want[name+" "+field] = pick(m.t, field, textValues[field]...)
		fields = append(fields, fmt.Sprintf("%s: %q", field, m.want[name+" "+field]))
	}
	if coin(m.t, "declare primaryGroup") {
		m.want[name+" primaryGroup"] = pick(m.t, "primaryGroup", m.usable...)
		return append(fields, "primaryGroup: "+m.want[name+" primaryGroup"])
	}
	if m.before[name] == absent {
		m.want[name+" primaryGroup"], m.want["%"+name] = name, present
	}
	return fields
}

func (m *model) drawGroups(name string) (fields []string) {
	groups := splitList(m.before[name+" groups"])
	if coin(m.t, "declare groups") {
		groups = subset(m.t, "groups", m.usable)
		fields = append(fields, "groups: ["+strings.Join(groups, ", ")+"]")
	}
	if other := pick(m.t, "memberOf", m.usable...); other != m.now(name+" primaryGroup") && coin(m.t, "declare memberOf") {
		member := coin(m.t, "member")
		if groups = without(groups, other); member {
			groups = append(groups, other)
		}
		fields = append(fields, fmt.Sprintf("memberOf: {%s: %t}", other, member))
	}
	if len(fields) > 0 {
		m.listed = append(m.listed, name)
	}
	m.want[name+" groups"] = joinList(groups)
	return fields
}

func (m *model) drawLogin(name string) (fields []string) {
	hash, marked := strings.CutPrefix(m.before[name+" password"], "!")
	expires := m.before[name+" expires"]
	if m.before[name] == absent {
		hash = "*"
	}
	hashes := map[string]string{"passwordRef: old": oldHash, "passwordRef: new": newHash, "password: none": "*"}
	if coin(m.t, "declare password") {
		field := pick(m.t, "password", slices.Sorted(maps.Keys(hashes))...)
		hash, fields = hashes[field], append(fields, field)
	}
	if coin(m.t, "declare expires") {
		date := pick(m.t, "expires", slices.Sorted(maps.Keys(expiryDays))...)
		expires, fields = expiryDays[date], append(fields, "expires: "+date)
	}
	if coin(m.t, "declare locked") {
		if marked = coin(m.t, "locked"); marked {
			expires = "1"
		}
		fields = append(fields, fmt.Sprint("locked: ", marked))
	}
	if marked {
		hash = "!" + hash
	}
	m.want.set(name, facts{"password": hash, "expires": expires})
	return fields
}

func (m *model) removeGroup(name string) {
	m.manifest += declare.AbsentGroup(name)
	if slices.ContainsFunc(userNames, func(u string) bool { return m.now(u) == present && m.now(u+" primaryGroup") == name }) {
		m.exit = check.ExitFailed
		return
	}
	m.want["%"+name] = absent
	for _, member := range userNames {
		m.want[member+" groups"] = joinList(without(splitList(m.now(member+" groups")), name))
	}
}

// allowPrimaryInList accepts a declared list with or without the primary group, which counts on neither side.
func (m *model) allowPrimaryInList(after facts) {
	for _, name := range m.listed {
		primary := m.now(name + " primaryGroup")
		groups := without(splitList(m.want[name+" groups"]), primary)
		if slices.Contains(splitList(after[name+" groups"]), primary) {
			groups = append(groups, primary)
		}
		m.want[name+" groups"] = joinList(groups)
	}
}

func without(names []string, name string) []string {
	return slices.DeleteFunc(names, func(n string) bool { return n == name })
}
