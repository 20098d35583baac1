// Package check holds the assertions that tests of scripts share.
package check

import (
	"regexp"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"datum/golden/testhost"
)

// A script's exit codes.
const (
	ExitConverged = 0
	ExitFailed    = 1
	ExitDrifted   = 2
	ExitLocked    = 3
	ExitUsage     = 64
)

// Where a script keeps its state.
const (
	StateDir = "/var/lib/datum"
	LastRun  = StateDir + "/last-run.json"
)

// T is a test or one case of a property.
type T interface {
	testhost.TB
	Errorf(format string, args ...any)
}

// NoError stops the test if there is an error.
func NoError(t testhost.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// Exit stops the test unless a command ended with the wanted code.
func Exit(t T, result testhost.Result, want int) {
	t.Helper()
	if result.Exit != want {
		t.Fatalf("want exit %d, got %v", want, result)
	}
}

// Converges applies a script that has to leave the host converged.
func Converges(t T, h *testhost.Host, script testhost.Script) {
	t.Helper()
	Exit(t, h.Script(script), ExitConverged)
}

// Contains fails unless text holds every part.
func Contains(t T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// Secrets are texts that must not get out.
type Secrets []string

// NotIn fails if text, which comes from the named place, holds one of them.
func (s Secrets) NotIn(t T, place, text string) {
	t.Helper()
	for _, secret := range s {
		if at := strings.Index(text, secret); at >= 0 {
			t.Errorf("%s shows a secret: %s", place, text[max(0, at-200):at+len(secret)])
		}
	}
}

// ofDirectoryDaemons is what those write when they are asked.
var ofDirectoryDaemons = regexp.MustCompile(`^/var/(lib/(sss|test-ldap)|log/sssd)(/|$)`)

// Unchanging runs a command that may write no file but the allowed ones.
func Unchanging(t T, h *testhost.Host, c testhost.Command, allowed ...string) testhost.Result {
	t.Helper()
	before := h.Snapshot()
	result := h.Run(c)
	changed := slices.DeleteFunc(h.ChangedSince(before), func(name string) bool {
		return slices.Contains(allowed, name) || ofDirectoryDaemons.MatchString(name)
	})
	if len(changed) > 0 {
		t.Errorf("%q wrote %q: %v", c.Args, changed, result)
	}
	return result
}

// Prediction fails unless plan told what apply then did.
func Prediction(t T, plan, apply testhost.Result) {
	t.Helper()
	want, wantExit := apply.Report(t).Resources, apply.Exit
	planned := plan.Report(t).Resources
	for i, resource := range want {
		// apply lists what it tried, and plan nothing where it foresees the failure.
		if resource.State == testhost.Failed && i < len(planned) && len(planned[i].Commands) == 0 {
			want[i].Commands = nil
		}
		// Work that is still to do shows as drift.
		if resource.State == testhost.Converged && resource.Action != testhost.None {
			want[i].State = testhost.Drifted
			if wantExit == ExitConverged {
				wantExit = ExitDrifted
			}
		}
	}
	ignore := cmpopts.IgnoreFields(testhost.Resource{}, "Message")
	if diff := cmp.Diff(want, planned, ignore, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("plan did not predict apply (-apply +plan):\n%s", diff)
	}
	Exit(t, plan, wantExit)
}

// Settled fails unless another run finds nothing that it could do.
func Settled(t T, h *testhost.Host, script testhost.Script, wantExit int) {
	t.Helper()
	again := Unchanging(t, h, h.ScriptCommand(script, "--json"), LastRun)
	Exit(t, again, wantExit)
	for _, resource := range again.Report(t).Resources {
		if resource.Action != testhost.None && resource.State != testhost.Failed {
			t.Errorf("a second run still has work: %+v", resource)
		}
	}
}
