package main

import (
	"strings"

	"datum/golden/testhost"
)

// workload is a state that tools are asked to bring a host to. It is also the
// data for its templates, inputs/NAME.*.tmpl.
type workload interface {
	name() string
	// seed puts a fresh host in that state, without any of the tools.
	seed(*testhost.Host)
	// drift makes a tenth of the state wrong.
	drift(*testhost.Host)
	// check returns how the host differs from that state.
	check(*testhost.Host) error
}

// firstRun times a tool on a fresh host.
func firstRun(w workload, t tool) contender {
	return func(s *scope) sampler {
		install := t(s, w)
		return func() cost { return newJob(s, w, install).timed() }
	}
}

// nothingToDo times a tool on a host that is right already.
func nothingToDo(w workload, t tool) contender {
	return func(s *scope) sampler {
		j := settledJob(s, w, t)
		return func() cost {
			before := j.host.Snapshot()
			took := j.timed()
			for _, path := range j.host.ChangedSince(before) {
				if strings.HasPrefix(path, "/etc/") {
					s.Fatalf("%q had nothing to do, yet wrote %s", j.args, path)
				}
			}
			return took
		}
	}
}

// drifted times a tool on a host where a tenth of the state is wrong.
func drifted(w workload, t tool) contender {
	return func(s *scope) sampler {
		j := settledJob(s, w, t)
		return func() cost {
			w.drift(j.host)
			if w.check(j.host) == nil {
				s.Fatalf("the check does not notice drift in %s", w.name())
			}
			return j.timed()
		}
	}
}

// processCount counts the processes of a run with nothing to do, the first
// one and subshells included.
func processCount(w workload, t tool) contender {
	return func(s *scope) sampler {
		j := settledJob(s, w, t)
		return func() cost {
			trace := j.host.Trace(testhost.Command{Args: j.args})
			if trace.Exit != 0 {
				s.Fatalf("%q: %v", j.args, trace.Result)
			}
			j.check()
			return cost{processes: 1 + trace.Forks}
		}
	}
}

// inspection times a mode that only reads, on a drifted host. It has to exit
// with that code, print the words and write nothing.
func inspection(w workload, t tool, exit int, words ...string) contender {
	return func(s *scope) sampler {
		j := newJob(s, w, t(s, w))
		w.seed(j.host)
		w.drift(j.host)
		before := j.host.Snapshot()
		return func() cost {
			result := j.run(exit)
			s.expect(result.output, words...)
			if changed := j.host.ChangedSince(before); len(changed) > 0 {
				s.Fatalf("%q wrote %s", j.args, changed[0])
			}
			return result.cost
		}
	}
}
