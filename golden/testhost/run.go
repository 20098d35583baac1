package testhost

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// commandTimeout turns a hang into a failure that shows the output so far.
const commandTimeout = 3 * time.Minute

// Command is a program to run on a host.
type Command struct {
	Args  []string // the program is looked for in the standard folders, whatever Env says
	Stdin string
	Env   []string // added to a standard PATH and HOME, which it may replace
	Dir   string   // by default /
	UID   uint32   // by default root; also used as the gid
}

// Result is what a finished command left.
type Result struct {
	Stdout, Stderr string
	Exit           int // -1 when a signal ended it
}

func (r Result) String() string {
	return fmt.Sprintf("exit %d\n--- stdout\n%s--- stderr\n%s", r.Exit, r.Stdout, r.Stderr)
}

// Process is a command that has been started. It ends with its host at the latest.
type Process struct {
	t      TB
	cmd    *exec.Cmd
	done   chan struct{}
	result Result
	err    error
}

// Start runs a command in the background. The program has been executed, under
// its user, by the time Start returns.
func (h *Host) Start(c Command) *Process {
	h.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := &exec.Cmd{
		Args:        c.Args,
		Env:         append([]string{"PATH=" + standardPath, "HOME=/root"}, c.Env...),
		Dir:         cmp.Or(c.Dir, "/"),
		Stdin:       strings.NewReader(c.Stdin),
		Stdout:      &stdout,
		Stderr:      &stderr,
		SysProcAttr: sessionOf(c.UID),
		// A daemon that the command leaves behind may hold its output open.
		WaitDelay: 2 * time.Second,
	}
	h.Do(func() error {
		if cmd.Path = lookPath(c.Args[0]); cmd.Path == "" {
			return fmt.Errorf("%s: %w", c.Args[0], exec.ErrNotFound)
		}
		return cmd.Start()
	})
	p := &Process{t: h.t, cmd: cmd, done: make(chan struct{})}
	go func() {
		defer close(p.done)
		var exit *exec.ExitError
		if err := cmd.Wait(); !errors.As(err, &exit) && !errors.Is(err, exec.ErrWaitDelay) {
			p.err = err
		}
		p.result = Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
	}()
	return p
}

// Wait returns the result once the process has ended.
func (p *Process) Wait() Result {
	p.t.Helper()
	if !p.EndsWithin(commandTimeout) {
		p.t.Fatalf("%q hangs: %v", p.cmd.Args, p.Kill())
	}
	if p.err != nil {
		p.t.Fatalf("%q: %v", p.cmd.Args, p.err)
	}
	return p.result
}

// EndsWithin waits for at most limit and reports whether the process has ended.
func (p *Process) EndsWithin(limit time.Duration) bool {
	select {
	case <-p.done:
		return true
	case <-time.After(limit):
		return p.Ended()
	}
}

// Ended reports, without waiting, whether the process has ended.
func (p *Process) Ended() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Kill ends the process and its children at once, as a power cut would.
func (p *Process) Kill() Result {
	if !p.Ended() {
		killGroup(p.cmd.Process.Pid)
	}
	<-p.done
	return p.result
}

// Run runs a command to its end. Any exit code is a result.
func (h *Host) Run(c Command) Result {
	h.t.Helper()
	return h.Start(c).Wait()
}

// Must runs a program as root and returns its output. It has to succeed.
func (h *Host) Must(args ...string) string {
	h.t.Helper()
	result := h.Run(Command{Args: args})
	if result.Exit != 0 {
		h.t.Fatalf("on %s: %q: %v", h.Platform, args, result)
	}
	return result.Stdout
}

// Sh is Must for shell text, which stops at its first failing command.
func (h *Host) Sh(text string) string {
	h.t.Helper()
	return h.Must("sh", "-ec", text)
}

// ScriptCommand copies a script to the host and returns the command that runs
// it, for the caller to adjust. Args[0] is the shell and Args[1] the file.
func (h *Host) ScriptCommand(script Script, args ...string) Command {
	h.t.Helper()
	if h.System.runsMinified() {
		script = script.Minified(h.t)
	}
	name := h.scratchFile("script")
	h.WriteFile(name, string(script), 0o644)
	return Command{Args: append([]string{"/bin/sh", name}, args...)}
}

// Script runs a compiled script as root.
func (h *Host) Script(script Script, args ...string) Result {
	h.t.Helper()
	return h.Run(h.ScriptCommand(script, args...))
}
