package accounts

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

// deployed is what the example makes.
var deployed = facts{
	"%deploy": present, "%docker": present, "deploy": present,
	"deploy primaryGroup": "deploy", "deploy groups": "docker", "deploy home": "/home/deploy",
	"deploy shell": "/bin/bash", "deploy comment": "Deployment account", "deploy password": "*",
}

// withExample runs a test of the example's script on every platform.
func withExample(t *testing.T, test func(t *testing.T, h *testhost.Host, script testhost.Script)) {
	t.Parallel()
	script := testhost.CompilePath(t, "../../docs/examples/deploy")
	testhost.Matrix(t, func(t *testing.T, h *testhost.Host) { test(t, h, script) })
}

func TestExampleIsCreatedOnceAndThenLeftAlone(t *testing.T) {
	withExample(t, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		before := readFacts(h)
		plan, apply := suite.PlanThenApply(t, h, script)
		check.Exit(t, apply, check.ExitConverged)
		check.Prediction(t, plan, apply)
		checkFacts(t, h, before, deployed)
		if h.Exists("/home/deploy") {
			t.Error("a home was made, though nothing declares one")
		}

		calls := h.Spy(writingTools...)
		check.Settled(t, h, script, check.ExitConverged)
		check.Exit(t, h.Script(script, "plan"), check.ExitConverged)
		if got := calls(); len(got) > 0 {
			t.Errorf("with nothing to do, the script ran %q", got)
		}
	})
}

func TestDriftIsCorrectedWithOnlyTheFlagsNeeded(t *testing.T) {
	type drift struct{ field, flag, value string }
	all := []drift{
		{"comment", "--comment", "Someone else"},
		{"groups", "--groups", "adm,users"},
		{"home", "--home", "/srv/deploy"},
		{"primaryGroup", "--gid", "staff"},
		{"shell", "--shell", "/bin/sh"},
	}
	withExample(t, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		check.Converges(t, h, script)
		h.Sh(hashVariables + `usermod -p "$old" -e 2040-01-01 deploy; useradd -G docker,deploy bystander`)
		before := readFacts(h)
		calls := h.Spy(writingTools...)
		for _, drifts := range append(slices.Collect(slices.Chunk(all, 1)), all) {
			var wantFlags []string
			var wantChanges []testhost.Change
			for _, d := range drifts {
				h.Must("usermod", d.flag, d.value, "deploy")
				wantFlags = append(wantFlags, "usermod "+d.flag)
				wantChanges = append(wantChanges, testhost.Change{Field: d.field, From: d.value, To: deployed["deploy "+d.field], Correctable: true})
			}
			calls()
			result := h.Script(script, "--json")
			check.Exit(t, result, check.ExitConverged)
			checkFacts(t, h, before, nil)
			if got := flagsOf(calls()); joinList(got) != joinList(wantFlags) {
				t.Errorf("ran %q, want %q", got, wantFlags)
			}
			got := result.Report(t).Resource(t, "User[deploy]").Changes
			slices.SortFunc(got, func(a, b testhost.Change) int { return strings.Compare(a.Field, b.Field) })
			if diff := cmp.Diff(wantChanges, got); diff != "" {
				t.Errorf("changes (-want +got):\n%s", diff)
			}
		}
	})
}

// flagsOf lists each flag with the tool that it was given to.
func flagsOf(calls [][]string) (flags []string) {
	for _, call := range calls {
		for _, arg := range call[1:] {
			if strings.HasPrefix(arg, "-") && arg != "--" {
				flags = append(flags, call[0]+" "+arg)
			}
		}
	}
	return flags
}

func TestWrongUIDIsReportedAndTheRestCorrected(t *testing.T) {
	scenario.WithScript(t, declare.User("deploy", "uid: 4343", "shell: /bin/bash"), func(t *testing.T, h *testhost.Host, script testhost.Script) {
		h.Sh("useradd -u 4242 -s /bin/sh deploy")
		before := readFacts(h)
		result := h.Script(script)
		check.Exit(t, result, check.ExitDrifted)
		check.Contains(t, result.Stdout,
			"User[deploy]\n  uid  4242 -> 4343  (reported, not corrected)\n  shell  /bin/sh -> /bin/bash\n",
			"1 changed; 0 converged, 1 drifted, 0 failed, 0 blocked, 0 skipped\n")
		checkFacts(t, h, before, facts{"deploy shell": "/bin/bash"})

		got := h.Script(script, "--json").Report(t).Resource(t, "User[deploy]").Changes
		if diff := cmp.Diff([]testhost.Change{{Field: "uid", From: "4242", To: "4343"}}, got); diff != "" {
			t.Errorf("changes (-want +got):\n%s", diff)
		}
	})
}

func TestTurningTheExampleAbsentKeepsHomeAndMail(t *testing.T) {
	removal := testhost.Compile(t, declare.AbsentGroup("deploy")+
		declare.AbsentUser("deploy", "primaryGroup: deploy", "groups: [docker]", "home: /home/deploy")+declare.Requires("Group[deploy]"))
	withExample(t, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		check.Converges(t, h, script)
		h.Sh("mkdir -p /home/deploy /var/mail; echo a >/home/deploy/notes; echo b >/var/mail/deploy; chown -R deploy: /home/deploy /var/mail/deploy")
		files := h.Snapshot()
		suite.Try(t, h, removal, testCase{Want: facts{"deploy": absent, "%deploy": absent, "deploy groups": ""}})
		for _, name := range h.ChangedSince(files) {
			if !strings.HasPrefix(name, "/etc/") && !strings.HasPrefix(name, check.StateDir) {
				t.Errorf("removal changed %s", name)
			}
		}
	})
}

func TestOtherRowsStayByteForByte(t *testing.T) {
	withExample(t, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		h.Sh(hashVariables + `useradd -p "$old" -G users,adm -c 'B, , ' deployer; useradd -G users -s /bin/sh de`)
		before := map[string]string{}
		for _, file := range []string{"/etc/passwd", "/etc/shadow", "/etc/group", "/etc/gshadow"} {
			before[file] = h.ReadFile(file)
		}
		check.Converges(t, h, script)
		for file := range before {
			if diff := cmp.Diff(before[file], h.Must("grep", "-Ev", "^(deploy|docker):", file)); diff != "" {
				t.Errorf("%s (-before +after):\n%s", file, diff)
			}
		}
	})
}
