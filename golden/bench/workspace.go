package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"
	"time"
)

// tree is the content of files by their relative paths.
type tree map[string]string

// workspace is a temporary folder in which commands run with no network.
type workspace struct {
	scope  *scope
	folder string
}

// outcome is what a command printed and cost.
type outcome struct {
	cost
	output string
}

func newWorkspace(s *scope, files tree) workspace {
	folder, err := os.MkdirTemp("", "datum-bench-")
	s.must(err)
	s.Cleanup(func() { _ = os.RemoveAll(folder) })
	w := workspace{scope: s, folder: folder}
	w.write(files)
	return w
}

func (w workspace) path(name string) string { return filepath.Join(w.folder, name) }

func (w workspace) write(files tree) {
	for name, content := range files {
		w.scope.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o755))
		w.scope.must(os.WriteFile(w.path(name), []byte(content), 0o644))
	}
}

func (w workspace) try(command ...string) (outcome, error) {
	cmd := exec.Command("unshare", append([]string{"--net"}, command...)...)
	cmd.Dir = w.folder
	start := time.Now()
	output, err := cmd.CombinedOutput()
	result := outcome{cost{took: time.Since(start)}, string(output)}
	if err != nil {
		return result, fmt.Errorf("%.200q: %w\n%.2000s", command, err, output)
	}
	result.peakKiB = cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	return result, nil
}

// run is for a command that has to succeed.
func (w workspace) run(command ...string) outcome {
	result, err := w.try(command...)
	w.scope.must(err)
	return result
}

// measure runs a command that has to succeed and to print the words.
func (w workspace) measure(command []string, words ...string) cost {
	// Linux starts a child's peak at its parent's, so this process forgets its own.
	debug.FreeOSMemory()
	w.scope.must(os.WriteFile("/proc/self/clear_refs", []byte("5"), 0))
	result := w.run(command...)
	w.scope.expect(result.output, words...)
	return result.cost
}

// mistake is an edit that a checker has to reject, and words of its complaint.
type mistake struct{ right, wrong, complaint string }

// rejects plants each mistake in a file for one run, since a checker that
// checks nothing would be fast.
func (w workspace) rejects(file string, command []string, mistakes ...mistake) {
	original, err := os.ReadFile(w.path(file))
	w.scope.must(err)
	for _, m := range mistakes {
		w.write(tree{file: strings.ReplaceAll(string(original), m.right, m.wrong)})
		result, err := w.try(command...)
		if err == nil {
			w.scope.Fatalf("%.200q accepts %s in place of %s", command, m.wrong, m.right)
		}
		w.scope.expect(result.output, m.complaint)
	}
	w.write(tree{file: string(original)})
}
