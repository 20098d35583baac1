package files

import (
	"os"

	"datum/golden/check"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

type testCase = scenario.Case[tree]

// Given and Then start in /srv, which is empty.
var suite = scenario.Suite[tree]{Setup: setUp, Prelude: prelude, Secrets: secrets}

// The owners of the accounts that prelude makes, as UID:GID.
const (
	root  = "0:0"
	alice = "4000:4000"
	bob   = "4001:4001"

	aliceID = 4000
)

const prelude = `cd /srv
	person() { useradd -u "$2" -U -p '*' -s /bin/sh "$1"; mkdir -m 700 "/home/$1"; chown "$2:$2" "/home/$1"; }
	alice() { person alice 4000; }
	bob() { person bob 4001; }
	put() { for name; do mkdir -p "$(dirname "./$name")"; echo old >"./$name"; done; }
`

// What put writes, and the field that declares something else.
const (
	oldText    = "old\n"
	newText    = "new\n"
	newContent = `content: "new\n"`
)

const (
	originals = check.StateDir + "/originals"
	reclaimed = check.StateDir + "/reclaimed"
)

// setUp evens out what differs between systems.
func setUp(h *testhost.Host) {
	for _, dir := range []string{"/srv", "/home", "/etc/skel"} {
		h.Remove(dir)
		h.Do(func() error { return os.Mkdir(dir, 0o755) })
	}
	h.WriteFile("/etc/skel/.profile", skeletonText, 0o644)
}

const skeletonText = "umask 027\n"

// given prepares a host as a case's Given would.
func given(h *testhost.Host, commands string) {
	setUp(h)
	h.Sh(prelude + commands)
}

// failAll says that these resources fail, in whatever words.
func failAll(refs ...string) scenario.Failures {
	failures := scenario.Failures{}
	for _, ref := range refs {
		failures[ref] = nil
	}
	return failures
}
