package main

import (
	"fmt"
	"os/exec"
	"strings"
	"time"

	"datum/golden/testhost"
)

// platform is a stock Debian 13: dash, coreutils and mawk.
var platform = testhost.Platform{System: testhost.Trixie, Shell: testhost.Dash}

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
		return func() float64 { return newJob(s, w, install).timed() }
	}
}

// nothingToDo times a tool on a host that is right already.
func nothingToDo(w workload, t tool) contender {
	return func(s *scope) sampler {
		j := settledJob(s, w, t)
		return func() float64 {
			before := j.host.Snapshot()
			took := j.timed()
			for _, path := range j.host.ChangedSince(before) {
				if strings.HasPrefix(path, "/etc/") {
					s.Fatalf("%q had nothing to do, yet wrote %s", j.command, path)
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
		return func() float64 {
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
		return func() float64 {
			trace := j.host.Trace(testhost.Command{Args: j.command})
			if trace.Exit != 0 {
				s.Fatalf("%q: %v", j.command, trace.Result)
			}
			j.check()
			return float64(1 + trace.Forks)
		}
	}
}

// job is a tool, installed for a workload on a host of its own.
type job struct {
	scope    *scope
	workload workload
	host     *testhost.Host
	command  []string
}

func newJob(s *scope, w workload, install installer) job {
	h := testhost.New(s, platform)
	return job{scope: s, workload: w, host: h, command: install(h)}
}

// settledJob has run once on a seeded host, so the tool has its caches and state files.
func settledJob(s *scope, w workload, t tool) job {
	j := newJob(s, w, t(s, w))
	w.seed(j.host)
	j.timed()
	return j
}

// timed runs the tool, checks the host and returns the wall time in milliseconds.
// The clock runs only once the host has been entered.
func (j job) timed() float64 {
	cmd := &exec.Cmd{
		Path: j.host.Need(j.command[0]),
		Args: j.command,
		Env:  []string{"PATH=/usr/local/bin:/usr/sbin:/usr/bin", "HOME=/root"},
		Dir:  "/",
	}
	var took time.Duration
	j.host.Do(func() error {
		start := time.Now()
		output, err := cmd.CombinedOutput()
		took = time.Since(start)
		if err != nil {
			return fmt.Errorf("%q: %w\n%.2000s", j.command, err, output)
		}
		return nil
	})
	j.check()
	return float64(took) / float64(time.Millisecond)
}

func (j job) check() {
	if err := j.workload.check(j.host); err != nil {
		j.scope.Fatalf("after %q: %v", j.command, err)
	}
}
