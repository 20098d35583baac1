package promises

import (
	"fmt"
	"testing"

	"datum/golden/check"
	"datum/golden/testhost"
)

// endures runs the script on a host that is out of order, and again once it is mended.
func (s *subject) endures(t *testing.T, harm, mend string) testhost.Result {
	t.Helper()
	s.drift()
	s.Sh(harm)
	result := s.Script(s.script, "--json")
	s.checkTruthful(t, result)
	s.checkOldOrNew(t)
	s.Sh(mend)
	s.checkRecovers(t)
	return result
}

// fill moves a folder to a disk of its own, with only so many pages free.
func fill(folder string, pages int) string {
	return fmt.Sprintf(`mkdir -p %[1]s; mount -t tmpfs -o size=32m,mode=755 none /mnt; cp -a %[1]s/. /mnt; mount --bind /mnt %[1]s
		head -c %[2]d /dev/zero >/mnt/spare; cat /dev/zero >/mnt/filler || rm /mnt/spare`, folder, pages*4096)
}

func TestAFullDisk(t *testing.T) {
	type disk struct {
		folder string
		pages  int
	}
	everywhere(t, func(t *testing.T, s *subject) {
		var disks []disk
		for _, folder := range []string{"/etc", "/srv", "/home", check.StateDir} {
			for pages := range 5 {
				disks = append(disks, disk{folder, pages})
			}
		}
		for _, d := range sample(disks, s.sampleSize()/2) {
			t.Run(fmt.Sprint(d), func(t *testing.T) {
				defer s.Must("umount", "-l", d.folder, "/mnt")
				s.endures(t, fill(d.folder, d.pages), "rm /mnt/filler")
			})
		}
	})
}

func TestAFullStateFolderDoesNotKeepAccessOpen(t *testing.T) {
	t.Parallel()
	accountsAndFiles.each(t, func(t *testing.T, s *subject) {
		s.Sh(fill(check.StateDir, 0))
		check.Exit(t, s.Script(s.script), check.ExitFailed)
		for _, place := range []string{"/home/bob/.ssh/authorized_keys", "/etc/shadow:away"} {
			if got := s.readPlace(place); got != s.new[place] {
				t.Errorf("%s is %s", place, got)
			}
		}
	})
}

func TestAReadOnlyEtc(t *testing.T) {
	everywhere(t, func(t *testing.T, s *subject) {
		result := s.endures(t, "mount --bind /etc /etc; mount -o remount,bind,ro /etc", "umount -l /etc")
		check.Exit(t, result, check.ExitFailed)
	})
}

func TestRunsAtOnceDoTheWorkOnce(t *testing.T) {
	everywhere(t, func(t *testing.T, s *subject) {
		var runs []*testhost.Process
		for _, flag := range []string{"--wait", "--force", "--wait", "--force"} {
			runs = append(runs, s.Start(s.ScriptCommand(s.script, "--json", flag)))
		}
		workers := 0
		for _, run := range runs {
			if result := run.Wait(); result.Exit != check.ExitLocked {
				check.Exit(t, result, check.ExitConverged)
				if result.Report(t).Resources[0].Action != testhost.None {
					workers++
				}
			}
		}
		if workers != 1 {
			t.Errorf("%d runs changed the host", workers)
		}
		s.checkIs(t, s.new, "afterwards")
	})
}
