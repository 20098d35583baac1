// Package scenario runs tables of real-host tests. Besides its own outcome,
// every case shows that plan writes nothing and predicts the run, and that a
// second run has nothing left to do. The first-boot script must do the same to a twin of the host.
package scenario

import (
	"slices"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/testhost"
)

// Outcome is all that a run should change. Its zero value means nothing.
type Outcome interface {
	// Watch is called before the run. The function that it returns fails the
	// test unless the host has since changed in just this way.
	Watch(t check.T, h *testhost.Host) (verify func())
}

// Case is a host, a manifest, and what one run makes of them.
type Case[O Outcome] struct {
	Name       string
	DebianOnly bool                 // it needs more than a bare machine has
	Except     testhost.System      // where the premise does not hold
	Given      string               // shell commands that prepare the host
	Prepare    func(*testhost.Host) // what else the host needs, after Given
	Earlier    []string             // manifests that are applied first, in turn
	Outage     string               // what happens to a directory service after that, such as stop_CLIENT
	Manifest   string
	Beside     map[string]string // files in the manifest's folder, by name

	Want       O
	Failed     Failures
	Blocked    []string
	Drifted    []string
	Then       string // a shell command that must succeed afterwards
	Unforeseen bool   // the failure shows only when a tool is called, so plan cannot know
	Client     string // the one client of a directory that the case holds for, if not all
}

// Failures are the resources that fail, each with words of its message.
type Failures map[string][]string

// Fails says that one resource fails, with these words in its message.
func Fails(ref string, words ...string) Failures { return Failures{ref: words} }

// Suite is what the cases of a package have in common.
type Suite[O Outcome] struct {
	Setup   func(*testhost.Host) // comes first on every host
	Prelude string               // shell text that Given and Then can use
	Secrets check.Secrets        // what no output may show
}

// Run tries each case on every platform, in parallel.
func (s Suite[O]) Run(t *testing.T, cases []Case[O]) {
	t.Parallel()
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			script := Compile(t, c.Manifest, c.Beside)
			matrix := testhost.Matrix
			if c.DebianOnly {
				matrix = testhost.DebianMatrix
			}
			matrix(t, func(t *testing.T, h *testhost.Host) {
				if h.System == c.Except {
					return
				}
				if s.prepare(t, h, c); !slices.Contains(testhost.OneOfEachShell(), h.Platform) {
					s.Try(t, h, script, c)
					return
				}
				twin := testhost.New(t, h.Platform)
				s.prepare(t, twin, c)
				s.TryBoth(t, h, twin, script, c)
			})
		})
	}
}

// RunInDirectory is Run on hosts that have joined a real directory service.
func (s Suite[O]) RunInDirectory(t *testing.T, cases []Case[O]) {
	t.Parallel()
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			testhost.EachDirectory(t, c.Client, func(t *testing.T, client string, p testhost.Platform) {
				start := func() *testhost.Host {
					h := testhost.New(t, p)
					h.JoinDirectory(client)
					s.prepare(t, h, c)
					h.Directory(strings.ReplaceAll(c.Outage, "CLIENT", client))
					return h
				}
				s.TryBoth(t, start(), start(), Compile(t, c.Manifest, c.Beside), c)
			})
		})
	}
}

func (s Suite[O]) prepare(t *testing.T, h *testhost.Host, c Case[O]) {
	s.Setup(h)
	h.Sh(s.Prelude + c.Given)
	if c.Prepare != nil {
		c.Prepare(h)
	}
	for _, manifest := range c.Earlier {
		check.Converges(t, h, testhost.Compile(t, manifest))
	}
}

// PlanThenApply runs both with --json. The plan may write nothing.
func (s Suite[O]) PlanThenApply(t check.T, h *testhost.Host, script testhost.Script) (plan, apply testhost.Result) {
	t.Helper()
	plan = check.Unchanging(t, h, h.ScriptCommand(script, "plan", "--json"))
	apply = h.Script(script, "apply", "--json")
	s.Secrets.NotIn(t, "the output", plan.String()+apply.String())
	return plan, apply
}

// wholes names a step that the first-boot script shows apart by the resource that it is part of.
var wholes = strings.NewReplacer("Reclaim[", "Directory[", "SshdSettings[", "File[")

// TryBoth is Try, and then runs the first-boot script on a twin of the host.
func (s Suite[O]) TryBoth(t *testing.T, h, twin *testhost.Host, script testhost.Script, c Case[O]) {
	effect := s.Try(t, h, script, c)
	verify := c.Want.Watch(t, twin)
	result := check.Twin{Script: script, Full: h, Effect: effect, Exit: c.exit(), Prepared: twin}.Agrees(t)
	verify()
	s.Secrets.NotIn(t, "the output", result.String())
	for ref := range c.Failed {
		check.Contains(t, wholes.Replace(result.Stdout), "\nfailed "+ref)
	}
	if c.Then != "" {
		twin.Sh(s.Prelude + c.Then)
	}
}

// Try runs a script on a host that is prepared already, and judges it by the case.
func (s Suite[O]) Try(t *testing.T, h *testhost.Host, script testhost.Script, c Case[O]) check.Effect {
	verify, watch := c.Want.Watch(t, h), check.WatchEffect(h)
	plan, apply := s.PlanThenApply(t, h, script)
	effect := watch()
	verify()
	check.Exit(t, apply, c.exit())
	c.checkStates(t, apply.Report(t))
	if c.Then != "" {
		h.Sh(s.Prelude + c.Then)
	}
	if c.Unforeseen {
		// Another run tries the tool again, and must fare no better and no worse.
		check.Exit(t, h.Script(script), check.ExitFailed)
		verify()
		return effect
	}
	check.Prediction(t, plan, apply)
	check.Settled(t, h, script, c.exit())
	return effect
}

func (c Case[O]) exit() int {
	switch {
	case len(c.Failed) > 0:
		return check.ExitFailed
	case len(c.Drifted) > 0:
		return check.ExitDrifted
	default:
		return check.ExitConverged
	}
}

func (c Case[O]) checkStates(t *testing.T, report testhost.Report) {
	t.Helper()
	want := map[string]testhost.State{}
	for _, resource := range report.Resources {
		want[resource.Ref] = testhost.Converged
	}
	for _, ref := range c.Drifted {
		want[ref] = testhost.Drifted
	}
	for _, ref := range c.Blocked {
		want[ref] = testhost.Blocked
	}
	for ref, words := range c.Failed {
		want[ref] = testhost.Failed
		check.Contains(t, report.Resource(t, ref).Message, words...)
	}
	for ref, state := range want {
		if got := report.Resource(t, ref); got.State != state {
			t.Errorf("want %s, got %+v", state, got)
		}
	}
}
