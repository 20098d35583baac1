package main

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"datum/golden/testhost"
)

// platform is a stock Debian 13, with dash, coreutils and mawk, and with every
// peer installed. "make bench" builds its root.
var platform = testhost.Platform{System: testhost.Trixie + "-peers", Shell: testhost.Dash}

// peakFile is where snapshots do not look.
const peakFile = "/run/testhost/peak"

// job is a tool, installed for a workload on a host of its own.
type job struct {
	invocation
	scope    *scope
	workload workload
	host     *testhost.Host
}

func newJob(s *scope, w workload, install installer) job {
	h := testhost.New(s, platform)
	setNameServices(h, "files")
	return job{invocation: install(h), scope: s, workload: w, host: h}
}

func setNameServices(h *testhost.Host, services string) {
	h.Must("sed", "-E", "-i", `s/^(passwd|group|shadow|gshadow):.*/\1: `+services+"/", "/etc/nsswitch.conf")
}

// settledJob has run once on a seeded host, so the tool has its caches and state files.
func settledJob(s *scope, w workload, t tool) job {
	j := newJob(s, w, t(s, w))
	w.seed(j.host)
	if !j.stateless {
		j.timed()
	}
	return j
}

// timed runs the tool, which has to succeed and to leave the host right.
func (j job) timed() cost {
	result := j.run(0)
	j.check()
	return result.cost
}

// run starts the clock only once the host has been entered.
func (j job) run(exit int) (result outcome) {
	args := j.args
	if j.weighed {
		// A child of this process would start with its peak, which is above a script's.
		args = append([]string{"time", "--quiet", "--format=%M", "--output=" + peakFile}, args...)
	}
	cmd := &exec.Cmd{
		Path: j.host.Need(args[0]),
		Args: args,
		Env:  []string{"PATH=/usr/local/bin:/usr/sbin:/usr/bin", "HOME=/root", "LANG=C.UTF-8"},
		Dir:  "/",
	}
	j.host.Do(func() error {
		start := time.Now()
		output, err := cmd.CombinedOutput()
		result = outcome{cost{took: time.Since(start)}, string(output)}
		if cmd.ProcessState == nil {
			return err
		}
		if got := cmd.ProcessState.ExitCode(); got != exit {
			return fmt.Errorf("%q exited %d, not %d:\n%.2000s", j.args, got, exit, output)
		}
		return nil
	})
	if j.weighed {
		peak, err := strconv.ParseInt(strings.TrimSpace(j.host.ReadFile(peakFile)), 10, 64)
		j.scope.must(err)
		result.peakKiB = peak
	}
	return result
}

func (j job) check() {
	if err := j.workload.check(j.host); err != nil {
		j.scope.Fatalf("after %q: %v", j.args, err)
	}
}
