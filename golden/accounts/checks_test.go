package accounts

import (
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"datum/golden/testhost"
)

const (
	exitConverged = 0
	exitFailed    = 1
	exitDrifted   = 2
	exitLocked    = 3
	exitUsage     = 64

	stateDir = "/var/lib/datum"
	lastRun  = stateDir + "/last-run.json"
)

// writingTools are the programs that can change an account.
var writingTools = []string{"useradd", "usermod", "userdel", "groupadd", "groupmod", "groupdel", "gpasswd", "chpasswd", "chage"}

func checkExit(t failer, result testhost.Result, want int) {
	t.Helper()
	if result.Exit != want {
		t.Fatalf("want exit %d, got %v", want, result)
	}
}

// converge applies a script that has to leave the host converged.
func converge(t failer, h *testhost.Host, script testhost.Script) {
	t.Helper()
	checkExit(t, h.Script(script), exitConverged)
}

func checkContains(t failer, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// checkNoHash looks for the end of each hash, which no quoting would alter.
func checkNoHash(t failer, place, text string) {
	t.Helper()
	for _, hash := range []string{oldHash, newHash} {
		if at := strings.Index(text, hash[len(hash)-20:len(hash)-1]); at >= 0 {
			t.Errorf("%s shows a hash: %s", place, text[max(0, at-200):at+19])
		}
	}
}

// runUnchanging runs a command that may write no file but the allowed ones.
func runUnchanging(t failer, h *testhost.Host, c testhost.Command, allowed ...string) testhost.Result {
	t.Helper()
	before := h.Snapshot()
	result := h.Run(c)
	changed := slices.DeleteFunc(h.ChangedSince(before), func(name string) bool { return slices.Contains(allowed, name) })
	if len(changed) > 0 {
		t.Errorf("%q wrote %q: %v", c.Args, changed, result)
	}
	return result
}

// planThenApply runs both with --json. The plan may write nothing.
func planThenApply(t failer, h *testhost.Host, script testhost.Script) (plan, apply testhost.Result) {
	t.Helper()
	plan = runUnchanging(t, h, h.ScriptCommand(script, "plan", "--json"))
	apply = h.Script(script, "apply", "--json")
	checkNoHash(t, "the output", plan.String()+apply.String())
	return plan, apply
}

// checkPrediction fails unless plan told what apply then did.
func checkPrediction(t failer, plan, apply testhost.Result) {
	t.Helper()
	want, wantExit := apply.Report(t).Resources, apply.Exit
	for i, resource := range want {
		// Work that is still to do shows as drift.
		if resource.State == testhost.Converged && resource.Action != testhost.None {
			want[i].State = testhost.Drifted
			if wantExit == exitConverged {
				wantExit = exitDrifted
			}
		}
	}
	ignore := cmpopts.IgnoreFields(testhost.Resource{}, "Message")
	if diff := cmp.Diff(want, plan.Report(t).Resources, ignore, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("plan did not predict apply (-apply +plan):\n%s", diff)
	}
	checkExit(t, plan, wantExit)
}

// checkSettled fails unless another run finds nothing that it could do.
func checkSettled(t failer, h *testhost.Host, script testhost.Script, wantExit int) {
	t.Helper()
	again := runUnchanging(t, h, h.ScriptCommand(script, "--json"), lastRun)
	checkExit(t, again, wantExit)
	for _, resource := range again.Report(t).Resources {
		if resource.Action != testhost.None && resource.State != testhost.Failed {
			t.Errorf("a second run still has work: %+v", resource)
		}
	}
}
