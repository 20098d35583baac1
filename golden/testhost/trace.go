package testhost

import (
	"encoding/hex"
	"regexp"
	"strings"
)

// Trace is the result of a command and everything that it started.
type Trace struct {
	Result

	Programs []Program // in order, the command itself first
	Forks    int       // new processes, subshells included
}

// Program is one successful execve.
type Program struct {
	Args, Env []string
}

var (
	execLine  = regexp.MustCompile(`(?m)^\d+ +execve\("[^"]*", \[(.*?)\], \[(.*?)\]`)
	forkLine  = regexp.MustCompile(`(?m)^\d+ +(clone3?|v?fork)\(`)
	hexString = regexp.MustCompile(`"([^"]*)"`)
)

// Trace runs a command as root under strace.
func (h *Host) Trace(c Command) Trace {
	h.t.Helper()
	log := h.scratchFile("trace")
	// -xx prints every byte in hexadecimal, so no argument can look like syntax.
	c.Args = append([]string{
		h.Need("strace"), "-f", "--seccomp-bpf", "-qq", "-z", "-v", "-xx", "-s", "200000", "-o", log,
		"-e", "signal=none", "-e", "trace=execve,clone,clone3,?fork,?vfork",
	}, c.Args...)
	trace := Trace{Result: h.Run(c)}
	text := h.ReadFile(log)
	for _, call := range execLine.FindAllStringSubmatch(text, -1) {
		trace.Programs = append(trace.Programs, Program{h.decodeStrings(call[1]), h.decodeStrings(call[2])})
	}
	if len(trace.Programs) == 0 {
		h.t.Fatalf("strace recorded nothing: %v", trace.Result)
	}
	trace.Forks = len(forkLine.FindAllString(text, -1))
	return trace
}

func (h *Host) decodeStrings(list string) (values []string) {
	h.t.Helper()
	for _, quoted := range hexString.FindAllStringSubmatch(list, -1) {
		value, err := hex.DecodeString(strings.ReplaceAll(quoted[1], `\x`, ""))
		if err != nil {
			h.t.Fatalf("read strace's %s: %v", quoted[0], err)
		}
		values = append(values, string(value))
	}
	return values
}
