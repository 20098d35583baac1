package promises

import (
	_ "embed"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/testhost"
)

var (
	all  = flag.Bool("all", false, "try every case of each sweep, not a sample")
	seed = flag.Uint64("seed", 1, "chooses the samples")
)

//go:embed spoil.sh
var spoiler string

const (
	callLog    = "/run/testhost/calls"
	spoiltCall = "/run/testhost/spoilt"
)

// The ways in which spoil.sh can spoil a call.
const (
	failing       = "failing" // the tool does nothing, and exits 1
	dying         = "dying"   // the tool does its work, prints half its output and is killed
	killingBefore = "killing-before"
	killingAfter  = "killing-after"
)

// fault is one call of a run, such as "mv#2", and how it is spoilt.
type fault struct{ call, by string }

// sample returns some of the cases, the same ones every time, or all with -all.
func sample[T any](cases []T, size int) []T {
	if *all || len(cases) <= size {
		return cases
	}
	random := rand.New(rand.NewPCG(*seed, 0))
	random.Shuffle(len(cases), func(i, j int) { cases[i], cases[j] = cases[j], cases[i] })
	return cases[:size]
}

// sampleSize is smaller where each case installs a package and waits for a service.
func (s site) sampleSize() int {
	if s.boots {
		return 4
	}
	return 12
}

// wrapTools puts the spoiler in front of every program that the script names.
func (s *subject) wrapTools() {
	words := regexp.MustCompile(`[\w-]+`).FindAllString(string(s.script), -1)
	programs := strings.Fields(s.Must("ls", "/usr/bin/", "/usr/sbin/"))
	slices.Sort(programs)
	for _, tool := range slices.Compact(programs) {
		if tool != "sh" && slices.Contains(words, tool) {
			s.Wrap(tool, spoiler)
		}
	}
}

func (s *subject) runWith(f fault, args ...string) testhost.Result {
	s.Remove(callLog)
	s.Remove(spoiltCall)
	if !s.firstBoot {
		args = append(args, "--json")
	}
	command := s.ScriptCommand(s.script, args...)
	command.Env = []string{"SPOIL=" + f.call, "SPOIL_BY=" + f.by}
	return s.Run(command)
}

// faults runs the script undisturbed, and lists each of its calls spoilt in each way.
func (s *subject) faults(mode string, ways ...string) (undisturbed testhost.Result, faults []fault) {
	undisturbed = s.runWith(fault{call: "none"}, mode)
	seen := map[string]int{}
	for line := range strings.Lines(s.ReadFile(callLog)) {
		kind := strings.Fields(line)[0]
		seen[kind]++
		for _, by := range ways {
			faults = append(faults, fault{fmt.Sprintf("%s#%d", kind, seen[kind]), by})
		}
	}
	return undisturbed, faults
}

func (f fault) String() string { return f.by + " " + f.call }

// strike runs the script with a fault, which it has to meet.
func (s *subject) strike(t *testing.T, f fault, mode string) testhost.Result {
	t.Helper()
	result := s.runWith(f, mode)
	if !s.Exists(spoiltCall) {
		t.Fatalf("the run did not make this call: %v", result)
	}
	t.Logf("the call's arguments: %.200q", s.ReadFile(spoiltCall))
	return result
}

// sweep spoils the calls of a run that has work to do.
func (s *subject) sweep(t *testing.T, ways ...string) {
	t.Helper()
	s.wrapTools()
	_, faults := s.faults("apply", ways...)
	for _, f := range sample(faults, s.sampleSize()) {
		t.Run(f.String(), func(t *testing.T) {
			s.drift()
			result := s.strike(t, f, "apply")
			if strings.HasPrefix(f.by, "killing") {
				check.Exit(t, result, -1)
			} else {
				s.checkTruthful(t, result)
			}
			s.checkOldOrNew(t)
			s.checkRecovers(t)
		})
	}
}

// sweepReads spoils every call of a command that should change nothing. It must
// then fail, or say just what it would have said anyway.
func (s *subject) sweepReads(t *testing.T, mode string) {
	t.Helper()
	undisturbed, faults := s.faults(mode, failing, dying)
	truth, want := undisturbed.Report(t), s.read()
	for _, f := range sample(faults, s.sampleSize()) {
		t.Run(f.String(), func(t *testing.T) {
			result := s.strike(t, f, mode)
			s.checkIs(t, want, "after a failed read")
			if result.Exit != check.ExitFailed && (result.Exit != undisturbed.Exit || result.Stdout != undisturbed.Stdout) {
				t.Errorf("without failing, it says something else: %v", result)
			}
			if result.Exit == check.ExitFailed && result.Stdout != "" {
				for _, resource := range result.Report(t).Resources {
					checkClaims(t, resource, truth.Resource(t, resource.Ref))
				}
			}
		})
	}
}

func TestAFailedReadIsNeverTakenForAnAnswer(t *testing.T) {
	everywhere(t, func(t *testing.T, s *subject) {
		s.wrapTools()
		for _, mode := range []string{"plan", "observe", "coverage"} {
			t.Run(mode, func(t *testing.T) { s.sweepReads(t, mode) })
		}
		check.Converges(t, s.Host, s.script)
		t.Run("apply", func(t *testing.T) { s.sweepReads(t, "apply") })
	})
}
