package files

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

// race is one way in which alice tries to turn a change in her home on a canary
// outside it: she keeps exchanging a path with a link.
type race struct {
	name     string
	holds    string // a file that her home starts with
	swapped  string // that file, or a folder above it
	hard     bool   // whether the link is a hard one
	manifest string
	naive    string // shell text that does the same work by checking and then acting
}

const home = "/home/alice/"

var races = []race{
	fileRace("content-symbolic", false, newContent, `cp /etc/skel/.profile "$p"`),
	fileRace("content-hard", true, newContent, `cp /etc/skel/.profile "$p"`),
	fileRace("metadata-symbolic", false, "mode: 0600", `chmod 600 "$p"`),
	fileRace("metadata-hard", true, "mode: 0600", `chmod 600 "$p"`),
	{
		name: "parent", holds: "parent/inner", swapped: "parent",
		manifest: declare.File(home+"parent/inner", newContent),
		naive:    `cp /etc/skel/.profile "$p/inner"`,
	},
	{
		name: "folder-mode", holds: "folder/inner", swapped: "folder",
		manifest: declare.Directory(home+"folder", "owner: alice", "mode: 0700"),
		naive:    `chmod 700 "$p"`,
	},
	{
		name: "removal", holds: "tree/sub/inner", swapped: "tree/sub",
		manifest: declare.Absent("Directory", home+"tree", "recursive: true"),
		naive:    `rm -f "$p/inner"`,
	},
	{
		name: "reclaim", holds: "conf.d/stray.conf", swapped: "conf.d",
		manifest: declare.Directory(home+"conf.d", `reclaim: ["*.conf"]`),
		naive:    `mv "$p/stray.conf" /tmp/`,
	},
	{
		name: "keys-folder", holds: ".ssh/authorized_keys", swapped: ".ssh",
		manifest: declare.User("alice", keys(firstKey)),
		naive:    `chmod 700 "$p"`,
	},
	// It is run by the manifest of the one above.
	{name: "keys-file", holds: ".ssh/authorized_keys", swapped: ".ssh/authorized_keys", hard: true, naive: `chmod 600 "$p"`},
}

func fileRace(name string, hard bool, field, naive string) race {
	return race{name, name, name, hard, declare.File(home+name, "owner: alice", field), naive}
}

func (r race) canaryDir() string { return "/srv/" + r.name }
func (r race) canary() string    { return path.Join(r.canaryDir(), path.Base(r.holds)) }
func (r race) decoy() string     { return home + "decoy-" + r.name }

// arm makes the honest path and the link that will stand in for it.
func (r race) arm() error {
	if err := errors.Join(os.MkdirAll(path.Dir(home+r.holds), 0o755), os.WriteFile(home+r.holds, []byte(oldText), 0o644)); err != nil {
		return err
	}
	switch {
	case r.hard:
		return os.Link(r.canary(), r.decoy())
	case r.swapped == r.holds:
		return os.Symlink(r.canary(), r.decoy())
	default:
		return os.Symlink(r.canaryDir(), r.decoy())
	}
}

// asAlice runs action with her rights to files. They belong to the thread, which ends with action.
func asAlice(h *testhost.Host, action func() error) {
	h.Do(func() error {
		if err := errors.Join(unix.Setfsgid(aliceID), unix.Setfsuid(aliceID)); err != nil {
			return err
		}
		return action()
	})
}

// armAll starts afresh, with a new home and new canaries.
func armAll(h *testhost.Host) {
	h.Remove(home)
	h.Do(func() error { return errors.Join(os.Mkdir(home, 0o700), os.Chown(home, aliceID, aliceID)) })
	for _, r := range races {
		h.Remove(r.canaryDir())
		// The kernel lets her make a hard link to another's file only if she can read and write it.
		h.WriteFile(r.canary(), "canary\n", 0o666)
		asAlice(h, r.arm)
	}
}

// swapDuring exchanges paths at random until a process ends. The pace varies,
// since a script acts only on what looked honest for long enough.
func swapDuring(process *testhost.Process, pause time.Duration) {
	const maxSwaps = 50000
	interval := unix.NsecToTimespec(pause.Nanoseconds())
	for range maxSwaps {
		for _, r := range races {
			if rand.IntN(2) == 0 {
				// It fails once the script has removed or closed the path.
				_ = unix.Renameat2(unix.AT_FDCWD, home+r.swapped, unix.AT_FDCWD, r.decoy(), unix.RENAME_EXCHANGE)
			}
		}
		// Go's own timers are too coarse to hit the gap between two commands.
		_ = unix.Nanosleep(&interval, nil)
		if process.Ended() {
			return
		}
	}
}

// runRaces runs a script against alice, again and again, and returns the races that she won.
func runRaces(h *testhost.Host, script testhost.Script, rounds int) (won []string) {
	given(h, "alice")
	for round := 0; round < rounds && len(won) < len(races); round++ {
		armAll(h)
		before := h.Snapshot()
		process := h.Start(h.ScriptCommand(script))
		asAlice(h, func() error {
			swapDuring(process, 100*time.Microsecond<<(round%4))
			return nil
		})
		process.Wait()
		changed := h.ChangedSince(before)
		for _, r := range races {
			harmed := func(name string) bool { return strings.HasPrefix(name+"/", r.canaryDir()+"/") }
			if !slices.Contains(won, r.name) && slices.ContainsFunc(changed, harmed) {
				won = append(won, r.name)
			}
		}
	}
	return won
}

func TestSwappedLinksNeverRedirectAChange(t *testing.T) {
	var manifest strings.Builder
	for _, r := range races {
		manifest.WriteString(r.manifest)
	}
	scenario.WithEitherScript(t, manifest.String(), func(t *testing.T, h *testhost.Host, script testhost.Script) {
		if won := runRaces(h, script, 12); len(won) > 0 {
			t.Errorf("a canary changed in %q", won)
		}
		// A script that refused all work in a home would be safe too.
		armAll(h)
		check.Converges(t, h, script)
	})
}

func TestSwappedLinksCatchANaiveScript(t *testing.T) {
	t.Parallel()
	var script strings.Builder
	for _, r := range races {
		fmt.Fprintf(&script, "p=%s; [ ! -L $p ] && { [ -d $p ] || [ $(stat -c %%h $p) = 1 ]; } && %s\n", home+r.swapped, r.naive)
	}
	testhost.Matrix(t, func(t *testing.T, h *testhost.Host) {
		// It stops once every race is won. The bound is high so that bad luck cannot fail it.
		if won := runRaces(h, testhost.Script(script.String()), 500); len(won) < len(races) {
			t.Errorf("of %d races, only %q were caught", len(races), won)
		}
	})
}
