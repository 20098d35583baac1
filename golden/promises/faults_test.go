package promises

import (
	"testing"

	"datum/golden/check"
)

// The faults here need a second condition, or matter too much to leave to a sample.

func TestARestartOutlivesAFailedReadAfterTheChange(t *testing.T) {
	t.Parallel()
	everyType.each(t, func(t *testing.T, s *subject) {
		// Otherwise the package would bring the restart about.
		check.Converges(t, s.Host, s.script)
		s.Sh("echo old >/srv/app.conf; systemctl restart app")
		unwrap := s.Wrap("sha256sum", `[ "$1 $(cat /srv/app.conf)" != "/srv/app.conf new" ] && exec "$real" "$@"`)
		check.Exit(t, s.Script(s.script), check.ExitFailed)
		unwrap()
		s.checkRecovers(t)
	})
}

func TestUnreadKeysAreNotRevoked(t *testing.T) {
	t.Parallel()
	accountsAndFiles.each(t, func(t *testing.T, s *subject) {
		s.Wrap("grep", "exit 2")
		check.Exit(t, s.Script(s.script), check.ExitFailed)
		check.Contains(t, s.ReadFile("/home/bob/.ssh/authorized_keys"), keptKey)
	})
}

func TestAStageThatCannotBeRemovedIsNotForgotten(t *testing.T) {
	t.Parallel()
	accountsAndFiles.each(t, func(t *testing.T, s *subject) {
		unwrap := s.Wrap("rmdir", "exit 1")
		s.checkTruthful(t, s.Script(s.script, "--json"))
		unwrap()
		s.checkRecovers(t)
	})
}

func TestAnACLOutlivesACopyThatCannotNameItself(t *testing.T) {
	t.Parallel()
	accountsAndFiles.on(everyShell[0]).each(t, func(t *testing.T, s *subject) {
		s.Must(s.Need("setfacl"), "-m", "u:bob:r", "/srv/real/text")
		unwrap := s.Wrap("cp", `[ "$1" != --version ] && exec "$real" "$@"`)
		check.Exit(t, s.Script(s.script), check.ExitFailed)
		unwrap()
		s.checkRecovers(t)
		check.Contains(t, s.Must("getfacl", "/srv/real/text"), "user:bob:r--")
	})
}
