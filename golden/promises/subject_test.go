package promises

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

// subject is a host of a site, with what an undisturbed run does to it.
type subject struct {
	*testhost.Host
	site

	script   testhost.Script
	old, new facts
	clean    testhost.Report
}

// facts holds what each piece of evidence shows.
type facts map[string]string

const nothing = "nothing"

// each runs a test on a drifted host of every platform of the site.
func (s site) each(t *testing.T, test func(t *testing.T, s *subject)) {
	t.Helper()
	for _, p := range s.platforms {
		t.Run(s.name+" on "+p.String(), func(t *testing.T) {
			t.Parallel()
			test(t, s.start(t, p))
		})
	}
}

func everywhere(t *testing.T, test func(t *testing.T, s *subject)) {
	t.Helper()
	t.Parallel()
	everyType.each(t, test)
	accountsAndFiles.each(t, test)
}

// eachWithEitherScript is each, for the first-boot script too.
func (s site) eachWithEitherScript(t *testing.T, test func(t *testing.T, s *subject)) {
	t.Helper()
	s.each(t, test)
	s.name, s.firstBoot = s.name+" at first boot", true
	s.each(t, test)
}

func (s site) on(platforms ...testhost.Platform) site {
	s.platforms = platforms
	return s
}

func (s site) start(t *testing.T, p testhost.Platform) *subject {
	t.Helper()
	sub := &subject{Host: s.newHost(t, p), site: s, script: scenario.Compile(t, s.manifest, templates)}
	sub.WriteSecret("hash", hash+"\n")
	sub.WriteSecret("token", token+"\n")
	sub.Sh(s.setup + commonSetup)
	sub.drift()
	sub.old = sub.read()
	result := sub.Script(sub.script, "--json")
	check.Exit(t, result, check.ExitConverged)
	sub.clean, sub.new = result.Report(t), sub.read()
	sub.checkEvidence(t)
	sub.drift()
	if s.firstBoot {
		sub.script = sub.script.FirstBoot(t)
	}
	return sub
}

func (s site) newHost(t *testing.T, p testhost.Platform) *testhost.Host {
	t.Helper()
	if !s.boots {
		return testhost.New(t, p)
	}
	m := testhost.NewMachine(t, p)
	m.Boot()
	return m.Host
}

// checkEvidence keeps a misspelt path or reference from passing every test.
func (s *subject) checkEvidence(t *testing.T) {
	t.Helper()
	for ref, places := range s.evidence {
		changed := slices.ContainsFunc(places, func(place string) bool { return s.old[place] != s.new[place] })
		if ref != undeclared {
			s.clean.Resource(t, ref)
		}
		if changed == (ref == undeclared) {
			t.Fatalf("%s: changed is %v after an undisturbed run", ref, changed)
		}
	}
}

func (s *subject) drift() { s.Sh(commonReset + s.reset) }

func (s *subject) read() facts {
	found := facts{}
	for places := range maps.Values(s.evidence) {
		for _, place := range places {
			found[place] = s.readPlace(place)
		}
	}
	return found
}

func (s *subject) readPlace(place string) string {
	file, name, isRow := strings.Cut(place, ":")
	if !s.Exists(file) {
		return nothing
	}
	state := s.Stat(file)
	if !isRow {
		return fmt.Sprintf("%v %d:%d %q", state.Mode, state.UID, state.GID, state.Content)
	}
	for row := range strings.Lines(state.Content) {
		if fields := strings.Split(row, ":"); fields[0] == name {
			if file == "/etc/shadow" {
				fields[2] = "" // the day, which may change during a test
			}
			return strings.Join(fields, ":")
		}
	}
	return nothing
}

// checkIs fails unless the host is in the wanted state.
func (s *subject) checkIs(t check.T, want facts, when string) {
	t.Helper()
	for place, got := range s.read() {
		if got != want[place] {
			t.Errorf("%s, %s is %s, want %s", when, place, got, want[place])
		}
	}
}

// checkOldOrNew leaves out accounts and what a service has loaded, which change in several steps.
func (s *subject) checkOldOrNew(t check.T) {
	t.Helper()
	for place, got := range s.read() {
		inSteps := (strings.Contains(place, ":") || place == "/srv/loaded") && !slices.Contains(s.evidence[undeclared], place)
		if !inSteps && got != s.old[place] && got != s.new[place] {
			t.Errorf("%s is neither old nor new: %s", place, got)
		}
	}
}

// checkRecovers fails unless one more run finishes the work and clears up.
func (s *subject) checkRecovers(t check.T) {
	t.Helper()
	if result := s.Script(s.script, "--wait"); result.Exit != check.ExitConverged {
		t.Errorf("the next run: %v", result)
	}
	s.checkIs(t, s.new, "after the next run")
	s.Do(func() error {
		for _, folder := range []string{"/srv", "/srv/*", "/home", "/home/*/.ssh", "/etc/*", "/etc/apt/*"} {
			if litter, _ := filepath.Glob(folder + "/.datum*"); litter != nil {
				t.Errorf("the next run left %q", litter)
			}
		}
		return nil
	})
}

// checkTruthful fails if a run that met a fault said anything that is not so.
func (s *subject) checkTruthful(t check.T, result testhost.Result) {
	t.Helper()
	switch result.Exit {
	case check.ExitConverged:
		s.checkIs(t, s.new, "after exit 0")
	case check.ExitFailed:
	default:
		t.Errorf("a fault is neither overcome nor a failure: %v", result)
	}
	if result.Stdout == "" || s.firstBoot {
		return
	}
	now := s.read()
	for _, resource := range result.Report(t).Resources {
		checkClaims(t, resource, s.clean.Resource(t, resource.Ref))
		for _, place := range s.evidence[resource.Ref] {
			if resource.State == testhost.Converged && now[place] != s.new[place] {
				t.Errorf("%s is called converged, but %s is %s", resource.Ref, place, now[place])
			}
		}
	}
}

// checkClaims compares what a disturbed run says of a resource with the truth.
func checkClaims(t check.T, got, truth testhost.Resource) {
	t.Helper()
	for _, words := range []string{"does not exist", "is missing", "no such", "there is no", "only root"} {
		if strings.Contains(got.Message, words) {
			t.Errorf("a fault is taken for a fact about the host: %+v", got)
		}
	}
	for _, change := range got.Changes {
		// A leaver who cannot be removed is locked instead.
		if !slices.Contains(truth.Changes, change) && (change.Field != "locked" || truth.Action != testhost.Remove) {
			t.Errorf("%s: reports %+v, but the differences are %+v", got.Ref, change, truth.Changes)
		}
	}
}
