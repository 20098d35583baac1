package files

import (
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"datum/golden/check"
	"datum/golden/testhost"
)

// tree is what a run leaves, by path. No other path may change, so a staging
// folder that stays behind fails every case.
type tree map[string]entry

// entry is what is at a path. Its zero value is nothing.
type entry struct {
	Kind    fs.FileMode
	Mode    uint32 // as chmod takes it
	Owner   string
	Content string // or a link's target
}

// gone also stands for all that was below the path.
var gone entry

func file(mode uint32, owner, content string) entry { return entry{0, mode, owner, content} }
func folder(mode uint32, owner string) entry        { return entry{fs.ModeDir, mode, owner, ""} }
func link(owner, target string) entry               { return entry{fs.ModeSymlink, 0o777, owner, target} }

func (e entry) String() string {
	if e == gone {
		return "nothing"
	}
	return fmt.Sprintf("%c %04o %s, %d bytes %.200q", e.Kind.String()[0], e.Mode, e.Owner, len(e.Content), e.Content)
}

func readEntry(h *testhost.Host, name string) entry {
	if !h.Exists(name) {
		return gone
	}
	state := h.Stat(name)
	mode := uint32(state.Mode.Perm())
	for flag, bit := range map[fs.FileMode]uint32{fs.ModeSetuid: 0o4000, fs.ModeSetgid: 0o2000, fs.ModeSticky: 0o1000} {
		if state.Mode&flag != 0 {
			mode |= bit
		}
	}
	return entry{state.Mode.Type(), mode, fmt.Sprintf("%d:%d", state.UID, state.GID), state.Content}
}

// bookkeeping is what the script and the shadow tools write for themselves.
var bookkeeping = regexp.MustCompile(`^(` + check.StateDir + `(/|$)|/etc/(passwd|shadow|group|gshadow|sub[ug]id|\.pwd\.lock)|/var/log/(last|fail)log)`)

// Watch makes a tree the outcome of a scenario.
func (want tree) Watch(t check.T, h *testhost.Host) (verify func()) {
	before := h.Snapshot()
	return func() {
		t.Helper()
		want.check(t, h)
		for _, name := range h.ChangedSince(before) {
			if !want.covers(name) && !bookkeeping.MatchString(name) {
				t.Errorf("%s should not have changed, and is now %v", name, readEntry(h, name))
			}
		}
	}
}

func (want tree) check(t check.T, h *testhost.Host) {
	t.Helper()
	for _, name := range slices.Sorted(maps.Keys(want)) {
		if got := readEntry(h, name); got != want[name] {
			t.Errorf("%s is %v, want %v", name, got, want[name])
		}
	}
}

func (want tree) covers(name string) bool {
	for listed, e := range want {
		if name == listed || e == gone && strings.HasPrefix(name, listed+"/") {
			return true
		}
	}
	return false
}

// with returns both trees as one.
func (want tree) with(more tree) tree {
	both := maps.Clone(want)
	maps.Copy(both, more)
	return both
}
