package main

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
)

// scope stands in for a test, so that the benchmark can use testhost: it owns
// the hosts of one row and ends that row on a failure.
type scope struct {
	cleanups []func()
	err      error
}

// inScope calls work, cleans up after it and returns what stopped it, if anything.
func inScope(work func(*scope)) error {
	s := &scope{}
	done := make(chan struct{})
	go func() {
		defer close(done)
		work(s)
	}()
	<-done
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
	return s.err
}

func (s *scope) Helper() {}

func (s *scope) Cleanup(cleanup func()) { s.cleanups = append(s.cleanups, cleanup) }

func (s *scope) Fatalf(format string, args ...any) {
	s.err = fmt.Errorf(format, args...)
	runtime.Goexit()
}

func (s *scope) must(err error) {
	if err != nil {
		s.Fatalf("%v", err)
	}
}

func (s *scope) expect(output string, phrases ...string) {
	for _, phrase := range phrases {
		if !strings.Contains(output, phrase) {
			s.Fatalf("%q is missing from:\n%.2000s", phrase, output)
		}
	}
}

// Skipf fails too: a table must not lose a row unnoticed.
func (s *scope) Skipf(format string, args ...any) { s.Fatalf(format, args...) }
