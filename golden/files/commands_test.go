package files

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

func TestPlanDiff(t *testing.T) {
	manifest := declare.File("/srv/changed", newContent) + declare.File("/srv/created", `content: "fresh\n"`) +
		declare.File("/srv/private", declare.Text("content", secretValue), "sensitive: true") + declare.File("/home/alice/linked", newContent)
	scenario.WithScript(t, manifest, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		given(h, `alice; put changed; umask 77; echo `+staleValue+` >private; cp private roots; ln roots /home/alice/linked`)
		text := check.Unchanging(t, h, h.ScriptCommand(script, "plan", "--diff"))
		check.Exit(t, text, check.ExitDrifted)
		check.Contains(t, text.Stdout, "-old\n", "+new\n", "+fresh\n")
		asJSON := h.Script(script, "plan", "--diff", "--json")
		check.Contains(t, asJSON.Report(t).Resource(t, "File[changed]").Diff, "-old\n+new")
		secrets.NotIn(t, "the diff", text.String()+asJSON.String())
		if plain := h.Script(script, "plan"); strings.Contains(plain.Stdout, "+new") {
			t.Errorf("a diff without --diff: %v", plain)
		}
	})
}

// Long text is escaped by halves, and must not be parted inside a character.
func TestALongDiffArrivesWhole(t *testing.T) {
	var content, want strings.Builder
	for i := range 2000 {
		line := strings.Repeat("x", i%7) + strings.Repeat("é\"€\\😀", 1+i%100) + "\x1b\n"
		content.WriteString(line)
		want.WriteString("+" + line)
	}
	script := scenario.Compile(t, declare.File("/srv/long", "source: long"), map[string]string{"long": content.String()})
	testhost.Matrix(t, func(t *testing.T, h *testhost.Host) {
		setUp(h)
		if diff := h.Script(script, "plan", "--diff", "--json").Report(t).Resource(t, "File[long]").Diff; !strings.HasSuffix(diff, "@@\n"+want.String()) {
			t.Errorf("the JSON has another diff, of %d bytes: %.300q", len(diff), diff)
		}
		shown := strings.NewReplacer("+", "    +", "\x1b", `\033`).Replace(want.String())
		if text := h.Script(script, "plan", "--diff").Stdout; !strings.Contains(text, shown) {
			t.Errorf("the text has another diff, of %d bytes: %.300q", len(text), text)
		}
	})
}

func TestPlanShowsWhatWouldBeLost(t *testing.T) {
	manifest := declare.AbsentUser("alice") + declare.Absent("Directory", "/home/alice") + declare.File("/srv/setuid", "owner: 4001")
	scenario.WithScript(t, manifest, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		given(h, `alice; touch /home/alice/notes; put setuid; chmod 4755 setuid`)
		text := check.Unchanging(t, h, h.ScriptCommand(script, "plan"))
		check.Exit(t, text, check.ExitDrifted)
		check.Contains(t, text.Stdout, "Directory[alice]", "/home/alice", "4755 -> 0755")
	})
}

func TestObserve(t *testing.T) {
	manifest := declare.File("/srv/file", newContent, "mode: 0600") + declare.Directory("/srv/folder") +
		declare.Symlink("/srv/link", "elsewhere") + declare.File("/srv/missing") + declare.User("alice", keys(secondKey))
	scenario.WithScript(t, manifest, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		given(h, `alice; put file; chown alice file; mkdir -m 750 folder; ln -s file link`+authorize("alice"))
		result := check.Unchanging(t, h, h.ScriptCommand(script, "observe", "--json"))
		check.Exit(t, result, check.ExitConverged)
		for ref, fields := range map[string]map[string]any{
			"File[file]":            {"exists": true, "owner": "alice", "group": "root", "mode": "0644"},
			"Directory[folder]":     {"exists": true, "mode": "0750"},
			"Symlink[link]":         {"exists": true, "target": "file"},
			"File[missing]":         {"exists": false},
			"AuthorizedKeys[alice]": {"exists": true},
		} {
			observed := result.Report(t).Resource(t, ref).Observed
			for field, want := range fields {
				if observed[field] != want {
					t.Errorf("%s: want %s to be %v in %v", ref, field, want, observed)
				}
			}
		}
		check.Contains(t, result.Stdout, fmt.Sprintf("%.6x", sha256.Sum256([]byte(oldText))))
	})
}

func TestCoverage(t *testing.T) {
	manifest := declare.User("alice", "groups: [sudo]") + declare.Directory("/srv/managed") + declare.File("/srv/managed/ours")
	scenario.WithScript(t, manifest, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		given(h, `alice; bob; useradd -s /usr/sbin/nologin svc; usermod -G sudo alice; usermod -G sudo bob
			put managed/ours managed/stray managed/.hidden elsewhere/other`)
		text := check.Unchanging(t, h, h.ScriptCommand(script, "coverage"))
		check.Exit(t, text, check.ExitConverged)
		check.Contains(t, text.Stdout, "bob", "sudo", "/srv/managed/stray", "2 files")
		var got []string
		for _, found := range h.Script(script, "coverage", "--json").Report(t).Unmanaged {
			// Which of the system's own accounts can log in varies.
			if found.Kind == "file" || slices.Contains([]string{"alice", "bob", "svc"}, found.Name) {
				got = append(got, found.Kind+" "+found.Name)
			}
		}
		slices.Sort(got)
		want := []string{"account bob", "file /srv/managed/.hidden", "file /srv/managed/stray", "membership bob"}
		if !slices.Equal(got, want) {
			t.Errorf("unmanaged: %q, want %q", got, want)
		}
	})
}

func TestPlanWithoutRootSaysWhatItCannotRead(t *testing.T) {
	manifest := declare.File("/srv/closed/inner", newContent) + declare.Absent("File", "/srv/closed/leftover") + declare.File("/srv/unreadable", newContent)
	scenario.WithScript(t, manifest, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		given(h, `put closed/inner closed/leftover unreadable; chmod 700 closed unreadable`)
		command := h.ScriptCommand(script, "plan", "--json")
		command.UID = aliceID
		for _, got := range check.Unchanging(t, h, command).Report(t).Resources {
			if got.State == testhost.Converged || got.Action == testhost.Create || !strings.Contains(fmt.Sprint(got.Message, got.Changes), "root") {
				t.Errorf("it cannot know that: %+v", got)
			}
		}
	})
}

func TestMoreFilesStartNoMoreProcesses(t *testing.T) {
	t.Parallel()
	name := func(i int) string { return fmt.Sprint("/srv/file", i) }
	scriptFor := func(count int) testhost.Script {
		var manifest strings.Builder
		for i := range count {
			manifest.WriteString(declare.File(name(i), newContent, "owner: root", "mode: 0644"))
		}
		return testhost.Compile(t, manifest.String())
	}
	const few, many = 10, 1000
	small, large := scriptFor(few), scriptFor(many)
	testhost.Matrix(t, func(t *testing.T, h *testhost.Host) {
		for i := range many {
			h.WriteFile(name(i), newText, 0o644)
		}
		forks := func(script testhost.Script) int {
			check.Converges(t, h, script) // records the manifest
			trace := h.Trace(h.ScriptCommand(script))
			check.Exit(t, trace.Result, check.ExitConverged)
			return trace.Forks
		}
		if forFew, forMany := forks(small), forks(large); forMany > forFew {
			t.Errorf("%d files start %d processes, but %d start %d", few, forFew, many, forMany)
		}
	})
}
