package accounts

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"datum/golden/check"
	"datum/golden/testhost"
)

// facts are a host's local accounts, flattened so that a test can name just
// what it expects to change. A group's name has a % before it, as in sudoers.
//
//	"alice": present    "alice shell": "/bin/sh"    "%staff": present    "%staff gid": "50"
//
// What is absent or empty reads as "".
type facts map[string]string

const (
	present = "present"
	absent  = ""
)

// Watch makes facts the outcome of a scenario.
func (f facts) Watch(t check.T, h *testhost.Host) (verify func()) {
	before := readFacts(h)
	return func() {
		t.Helper()
		checkFacts(t, h, before, f)
	}
}

// readFacts reads the account files themselves, and so does not share a
// mistake with the script, which asks getent.
func readFacts(h *testhost.Host) facts {
	f := facts{}
	groupNames := map[string]string{}
	for _, row := range rows(h, "/etc/group") {
		f["%"+row[0]], f["%"+row[0]+" gid"] = present, row[2]
		groupNames[row[2]] = cmp.Or(groupNames[row[2]], row[0])
	}
	for _, row := range rows(h, "/etc/passwd") {
		f[row[0]] = present
		f.set(row[0], facts{
			"uid": row[2], "primaryGroup": cmp.Or(groupNames[row[3]], row[3]),
			"comment": row[4], "home": row[5], "shell": row[6],
			"publicPassword": strings.TrimPrefix(row[1], "x"),
		})
	}
	for _, row := range rows(h, "/etc/shadow") {
		f.set(row[0], facts{"password": row[1], "ageing": strings.Join(row[3:7], ":"), "expires": row[7]})
	}
	for name, groups := range memberships(h, "/etc/group") {
		f[name+" groups"] = groups
	}
	for name, groups := range memberships(h, "/etc/gshadow") {
		if groups != f[name+" groups"] {
			f[name+" gshadowMismatch"] = groups
		}
	}
	return f
}

func (f facts) set(account string, fields facts) {
	for field, value := range fields {
		f[account+" "+field] = value
	}
}

func rows(h *testhost.Host, file string) (all [][]string) {
	for line := range strings.Lines(h.ReadFile(file)) {
		all = append(all, strings.Split(strings.TrimSuffix(line, "\n"), ":"))
	}
	return all
}

// memberships gives each member's groups, sorted and joined by commas.
func memberships(h *testhost.Host, file string) map[string]string {
	joined := map[string]string{}
	for _, row := range rows(h, file) {
		for _, member := range splitList(row[3]) {
			joined[member] = joinList(append(splitList(joined[member]), row[0]))
		}
	}
	return joined
}

func splitList(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' })
}

func joinList(names []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ",")
}

// checkFacts fails unless the host differs from before by want and nothing
// else. Of an account that want makes or removes, only the named fields count.
func checkFacts(t check.T, h *testhost.Host, before, want facts) {
	t.Helper()
	got := readFacts(h)
	expected := maps.Clone(before)
	maps.Copy(expected, want)
	keys := maps.Clone(got)
	maps.Copy(keys, expected)
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		account, _, _ := strings.Cut(key, " ")
		if _, named := want[key]; !named && got[account] != before[account] && key != account {
			continue
		}
		if got[key] != expected[key] {
			t.Errorf("%s is %q, want %q (it was %q)", key, got[key], expected[key], before[key])
		}
	}
}
