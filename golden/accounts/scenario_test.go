package accounts

import (
	"testing"

	"datum/golden/testhost"
)

// scenario is a host, a manifest, and what one run makes of them. Every
// scenario also shows that plan predicts the run, that no other account
// changes, and that a second run has nothing left to do.
type scenario struct {
	name     string
	given    string               // shell commands that prepare the host
	prepare  func(*testhost.Host) // what else the host needs, after given
	earlier  []string             // manifests that are applied first, in turn
	manifest string

	want       facts               // all that changes
	failed     map[string][]string // the resources that fail, and words of their messages
	blocked    []string
	drifted    []string
	then       string // a shell command that must succeed afterwards
	unforeseen bool   // the failure shows only when a tool is called, so plan cannot know
}

// Hosts have the two hashes as secrets "old" and "new", and in given as $old and $new.
const hashVariables = "old='" + oldHash + "' new='" + newHash + "'\n"

func writeHashes(h *testhost.Host) {
	h.WriteSecret("old", oldHash+"\n")
	h.WriteSecret("new", newHash+"\n")
}

func runScenarios(t *testing.T, scenarios []scenario) {
	t.Parallel()
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			script := testhost.Compile(t, s.manifest)
			var earlier []testhost.Script
			for _, manifest := range s.earlier {
				earlier = append(earlier, testhost.Compile(t, manifest))
			}
			testhost.Matrix(t, func(t *testing.T, h *testhost.Host) {
				writeHashes(h)
				h.Sh(hashVariables + s.given)
				if s.prepare != nil {
					s.prepare(h)
				}
				for _, step := range earlier {
					converge(t, h, step)
				}
				s.run(t, h, script)
			})
		})
	}
}

func (s scenario) run(t *testing.T, h *testhost.Host, script testhost.Script) {
	before := readFacts(h)
	plan, apply := planThenApply(t, h, script)
	checkFacts(t, h, before, s.want)
	checkExit(t, apply, s.exit())
	s.checkStates(t, apply.Report(t))
	if s.then != "" {
		h.Sh(s.then)
	}
	if s.unforeseen {
		// Another run tries the tool again, and must fare no better and no worse.
		checkExit(t, h.Script(script), exitFailed)
		checkFacts(t, h, before, s.want)
		return
	}
	checkPrediction(t, plan, apply)
	checkSettled(t, h, script, s.exit())
}

func (s scenario) exit() int {
	switch {
	case len(s.failed) > 0:
		return exitFailed
	case len(s.drifted) > 0:
		return exitDrifted
	default:
		return exitConverged
	}
}

func (s scenario) checkStates(t *testing.T, report testhost.Report) {
	t.Helper()
	want := map[string]testhost.State{}
	for _, resource := range report.Resources {
		want[resource.Ref] = testhost.Converged
	}
	for _, ref := range s.drifted {
		want[ref] = testhost.Drifted
	}
	for _, ref := range s.blocked {
		want[ref] = testhost.Blocked
	}
	for ref, words := range s.failed {
		want[ref] = testhost.Failed
		checkContains(t, report.Resource(t, ref).Message, words...)
	}
	for ref, state := range want {
		if got := report.Resource(t, ref); got.State != state {
			t.Errorf("want %s, got %+v", state, got)
		}
	}
}

// fails says that one resource fails, with these words in its message.
func fails(ref string, words ...string) map[string][]string {
	return map[string][]string{ref: words}
}
