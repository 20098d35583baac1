package fleets

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"datum/golden/check"
	"datum/golden/testhost"
)

func openTerminal(t *testing.T) (screen, device *os.File) {
	t.Helper()
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		testhost.Unavailable(t, "no terminal: %v", err)
	}
	t.Cleanup(func() { _ = screen.Close() })
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	if err == nil {
		err = unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0)
	}
	if err == nil {
		device, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	return screen, device
}

// longRun is made long on any machine by a Fleet document that arrives late on
// standard input. The padding overfills the pipe, so Datum has started before the pause.
func longRun(t *testing.T, stderr io.Writer) {
	t.Helper()
	fleet := copyOfExample(t)
	command := exec.CommandContext(t.Context(), "sh", "-c",
		`{ head -c 1000000 /dev/zero | tr '\0' '\n'; sleep 1; cat "$2"; } | "$1" validate - .`, "sh", testhost.Datum(t), filepath.Join(fleet.root, "fleet.txt"))
	check.NoError(t, os.Rename(filepath.Join(fleet.root, "fleet.yaml"), filepath.Join(fleet.root, "fleet.txt")))
	command.Dir, command.Stderr = fleet.root, stderr
	if stdout, err := command.Output(); err != nil || len(stdout) > 0 {
		t.Fatalf("%v, with the output %q", err, stdout)
	}
}

func TestProgressShowsOnATerminal(t *testing.T) {
	t.Parallel()
	screen, device := openTerminal(t)
	longRun(t, device)
	if err := device.Close(); err != nil {
		t.Fatal(err)
	}
	shown, _ := io.ReadAll(screen) // A terminal ends with an error.
	counter, rest, _ := strings.Cut(string(shown), "\r\x1b[K")
	check.Contains(t, counter, "\rchecking hosts: ", " of 5")
	check.Contains(t, rest, "5 hosts: ")
}

func TestProgressStaysOutOfAPipe(t *testing.T) {
	t.Parallel()
	var stderr strings.Builder
	longRun(t, &stderr)
	check.Contains(t, stderr.String(), "5 hosts: ")
	if strings.ContainsAny(stderr.String(), "\r\x1b") {
		t.Errorf("a pipe got %q", stderr.String())
	}
}
