package testhost

import (
	"fmt"
	"io"
	"os"
	"os/signal"

	"golang.org/x/sys/unix"
)

const (
	firstProcessName = "testhost-init"
	readyAnswer      = "ready"
)

// init turns a copy of the test binary into a host's first process. Doing it
// here spares every test package a TestMain.
func init() {
	if len(os.Args) != 2 || os.Args[0] != firstProcessName || os.Getpid() != 1 {
		return
	}
	if err := boot(os.Args[1]); err != nil {
		fmt.Print(err)
		os.Exit(1)
	}
	signal.Ignore(unix.SIGCHLD) // so that orphans leave no zombies
	fmt.Print(readyAnswer)
	_ = os.Stdout.Close()
	_, _ = io.Copy(io.Discard, os.Stdin)
	os.Exit(0)
}

// The overlay is put together over /dev, since every machine has that folder
// and no system's files lie below it.
const (
	stageDir = "/dev"
	upperDir = stageDir + "/upper"
	workDir  = stageDir + "/work"
	newRoot  = stageDir + "/root"
)

type step func() error

func inOrder(steps ...step) error {
	for _, next := range steps {
		if err := next(); err != nil {
			return err
		}
	}
	return nil
}

func boot(system string) error {
	unix.Umask(0)
	return inOrder(
		mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""),
		// Naming the system as "." keeps its path out of the comma-separated options.
		func() error { return os.Chdir(system) },
		mount("tmpfs", stageDir, "tmpfs", 0, "mode=755"),
		mkdir(upperDir), mkdir(workDir),
		mount("overlay", newRoot, "overlay", 0, "lowerdir=.,upperdir="+upperDir+",workdir="+workDir),
		mount("proc", newRoot+"/proc", "proc", 0, ""),
		// The kernel is shared with the real machine.
		mount(newRoot+"/proc/sys", newRoot+"/proc/sys", "", unix.MS_BIND, ""),
		mount("", newRoot+"/proc/sys", "", unix.MS_BIND|unix.MS_REMOUNT|unix.MS_RDONLY, ""),
		mount("tmpfs", newRoot+"/dev", "tmpfs", 0, "mode=755"),
		mount("devpts", newRoot+"/dev/pts", "devpts", 0, "newinstance,ptmxmode=666"),
		mount("tmpfs", newRoot+"/dev/shm", "tmpfs", 0, ""),
		mount("tmpfs", newRoot+scratchDir, "tmpfs", 0, "mode=755"),
		switchRoot,
		makeDevices,
		// Where /tmp is a mount of its own, the folder under it may have any mode.
		func() error { return os.Chmod("/tmp", os.ModeSticky|0o777) },
		func() error { return unix.Sethostname([]byte("testhost")) },
		raiseLoopback,
	)
}

func mkdir(name string) step {
	return func() error { return os.MkdirAll(name, 0o755) }
}

func mount(source, target, kind string, flags uintptr, options string) step {
	return func() error {
		return inOrder(mkdir(target), func() error {
			return os.NewSyscallError("mount "+target, unix.Mount(source, target, kind, flags, options))
		})
	}
}

// switchRoot drops the real machine's mounts, so that no path leads out of the
// host. The process stays in the upper folder, where snapshots find it.
func switchRoot() error {
	upper, err := os.Open(upperDir)
	if err != nil {
		return err
	}
	return inOrder(
		func() error { return os.Chdir(newRoot) },
		func() error { return os.NewSyscallError("pivot_root", unix.PivotRoot(".", ".")) },
		func() error { return os.NewSyscallError("umount", unix.Unmount(".", unix.MNT_DETACH)) },
		upper.Chdir,
		upper.Close,
	)
}

func makeDevices() error {
	devices := map[string]uint64{
		"null": unix.Mkdev(1, 3), "zero": unix.Mkdev(1, 5), "full": unix.Mkdev(1, 7),
		"random": unix.Mkdev(1, 8), "urandom": unix.Mkdev(1, 9), "tty": unix.Mkdev(5, 0),
	}
	for name, number := range devices {
		if err := unix.Mknod("/dev/"+name, unix.S_IFCHR|0o666, int(number)); err != nil {
			return fmt.Errorf("make /dev/%s: %w", name, err)
		}
	}
	links := map[string]string{
		"fd": "/proc/self/fd", "stdin": "fd/0", "stdout": "fd/1", "stderr": "fd/2", "ptmx": "pts/ptmx",
	}
	for name, target := range links {
		if err := os.Symlink(target, "/dev/"+name); err != nil {
			return err
		}
	}
	return nil
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(socket) }()
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return os.NewSyscallError("raise loopback", unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request))
}
