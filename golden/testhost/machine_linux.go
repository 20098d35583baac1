package testhost

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
)

// childNamed returns the id of a process's child that runs that program, or 0.
func childNamed(parent int, name string) int {
	children, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%[1]d/children", parent))
	for child := range strings.FieldsSeq(string(children)) {
		if program, _ := os.ReadFile("/proc/" + child + "/comm"); string(program) == name+"\n" {
			pid, _ := strconv.Atoi(child)
			return pid
		}
	}
	return 0
}

func terminate(pid int) {
	if pid > 0 {
		_ = syscall.Kill(pid, syscall.SIGTERM) // it may just have ended by itself
	}
}

// guest returns a sandbox in the namespaces of a system booted from s. Like any
// other, it has a first process that stays in the upper folder.
func (s *sandbox) guest(systemd int) (*sandbox, error) {
	upper, err := os.Open(s.writtenDir())
	if err != nil {
		return nil, err
	}
	defer func() { _ = upper.Close() }()
	first := &exec.Cmd{Path: "/bin/cat", Args: []string{"cat"}, Dir: fmt.Sprintf("/proc/self/fd/%d", upper.Fd())}
	// Without these attributes Go would look for Dir itself, and /proc/self is only there for the child.
	first.SysProcAttr = sessionOf(0)
	lifeline, err := first.StdinPipe()
	if err != nil {
		return nil, err
	}
	booted := sandbox{first: &exec.Cmd{Process: &os.Process{Pid: systemd}}}
	return &sandbox{first, lifeline}, booted.enter(first.Start)
}
