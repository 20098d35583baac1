package testhost

import (
	"fmt"
	"os"
)

// TB is the part of testing.TB that a rapid property's T has too.
type TB interface {
	Helper()
	Cleanup(func())
	Fatalf(format string, args ...any)
	Skipf(format string, args ...any)
}

// Unavailable skips a test that this machine cannot run, with the reason.
// With CI=true it fails instead, so that CI never passes by running less.
func Unavailable(t TB, format string, args ...any) {
	t.Helper()
	reason := fmt.Sprintf(format, args...)
	if os.Getenv("CI") == "true" {
		t.Fatalf("cannot run, and CI may not skip: %s", reason)
	}
	t.Skipf("cannot run: %s", reason)
}
