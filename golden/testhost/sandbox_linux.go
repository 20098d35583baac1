package testhost

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

const namespaces = unix.CLONE_NEWNS | unix.CLONE_NEWNET | unix.CLONE_NEWPID | unix.CLONE_NEWUTS | unix.CLONE_NEWIPC

// sandbox is a set of namespaces, kept alive by their first process.
type sandbox struct {
	first *exec.Cmd
	// The first process leaves when this pipe closes, which the kernel does too
	// if the test binary dies. All other processes and mounts go with it.
	lifeline io.Closer
}

func startSandbox(root string) (*sandbox, error) {
	first := &exec.Cmd{
		Path:        "/proc/self/exe",
		Args:        []string{firstProcessName, root},
		Env:         []string{"GOMAXPROCS=1"},
		Stderr:      os.Stderr,
		SysProcAttr: &syscall.SysProcAttr{Cloneflags: namespaces},
	}
	lifeline, err := first.StdinPipe()
	if err != nil {
		return nil, err
	}
	status, err := first.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := first.Start(); err != nil {
		return nil, err
	}
	box := &sandbox{first, lifeline}
	if answer, _ := io.ReadAll(status); string(answer) != readyAnswer {
		box.stop()
		return nil, fmt.Errorf("set up the host: %s", answer)
	}
	return box, nil
}

func (s *sandbox) stop() {
	_ = s.lifeline.Close()
	_ = s.first.Wait()
}

// writtenDir is the overlay's upper folder, where the first process stays.
func (s *sandbox) writtenDir() string {
	return fmt.Sprintf("/proc/%d/cwd", s.first.Process.Pid)
}

// enter calls action on a thread that has joined the namespaces.
func (s *sandbox) enter(action func() error) error {
	done := make(chan error, 1)
	go func() {
		// A goroutine that ends while locked takes its thread with it, so
		// nothing else ever runs in the host by accident.
		runtime.LockOSThread()
		if unix.Gettid() == unix.Getpid() {
			// The main thread cannot end. Holding it makes the next try use another.
			defer runtime.UnlockOSThread()
			done <- s.enter(action)
			return
		}
		err := s.join()
		if err == nil {
			err = action()
		}
		done <- err
	}()
	return <-done
}

func (s *sandbox) join() error {
	// Threads share their root folder and umask until they ask not to.
	if err := unix.Unshare(unix.CLONE_FS); err != nil {
		return fmt.Errorf("unshare: %w", err)
	}
	unix.Umask(0o022)
	first, err := unix.PidfdOpen(s.first.Process.Pid, 0)
	if err != nil {
		return fmt.Errorf("find the host: %w", err)
	}
	defer func() { _ = unix.Close(first) }()
	return os.NewSyscallError("setns", unix.Setns(first, namespaces))
}
