package adoption

import (
	"crypto/ed25519"
	"crypto/rsa"
	"math/big"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/crypto/ssh"

	"datum/golden/check"
	"datum/golden/disk"
	"datum/golden/testhost"
)

const (
	nobody = 65534
	hash   = "$6$pepper$Zm9yIG5vYm9keSB0byBzZWU"
)

var (
	goodKey = keyLine(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)).Public())
	weakKey = rsaKey(1024)
)

func keyLine(public any) string {
	key, err := ssh.NewPublicKey(public)
	if err != nil {
		panic(err)
	}
	return strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key)))
}

func rsaKey(bits int) string {
	return keyLine(&rsa.PublicKey{N: new(big.Int).SetBit(big.NewInt(1), bits-1, 1), E: 65537})
}

func makeLivedIn(t *testing.T, h *testhost.Host) {
	t.Helper()
	h.InstallDatum()
	check.Exit(t, h.Run(testhost.Command{
		Args: []string{"sh", "-eu"}, Stdin: disk.Read(t, "testdata/lived-in.sh"),
		Env: []string{"hash=" + hash, "good_key=" + goodKey, "weak_key=" + weakKey, "weaker_key=" + rsaKey(768)},
	}), 0)
}

// importFaithfully imports, and checks all that holds for every import. It
// returns the script too, which is empty if nothing could be declared.
func importFaithfully(t check.T, h *testhost.Host, uid uint32, args ...string) (testhost.Result, testhost.Script) {
	t.Helper()
	imported := check.Unchanging(t, h, testhost.Command{Args: append([]string{"datum", "import"}, args...), UID: uid})
	check.Exit(t, imported, 0)
	check.Secrets{"pepper", "Zm9yIG5v", "\x1b"}.NotIn(t, "import", imported.Stdout+imported.Stderr)
	for note := range strings.Lines(imported.Stderr) {
		check.Contains(t, imported.Stdout, "# "+strings.TrimPrefix(note, "note: "))
	}
	if !strings.Contains(imported.Stdout, "\ndatum: ") {
		return imported, ""
	}
	script := testhost.Compile(t, imported.Stdout)
	plan := h.Script(script, "plan", "--json")
	for _, resource := range plan.Report(t).Resources {
		if resource.State != testhost.Converged || resource.Action != testhost.None {
			t.Errorf("plan has work: %+v", resource)
		}
	}
	equal(t, "plan's state", string(plan.Report(t).State), string(testhost.Converged))
	return imported, script
}

// desired returns what a manifest declares for a user, with its comments.
func desired(manifest, user string) string {
	_, rest, _ := strings.Cut(manifest, "type: User\nname: "+user+"\n")
	fields, _, _ := strings.Cut(rest, "\n---")
	return fields + "\n"
}

func TestImportOfALivedInHost(t *testing.T) {
	t.Parallel()
	testhost.Matrix(t, func(t *testing.T, h *testhost.Host) {
		makeLivedIn(t, h)
		imported, script := importFaithfully(t, h, 0, "--root", "/", "--system")
		for want := range strings.Lines(disk.Read(t, "testdata/lived-in.notes")) {
			if !strings.Contains(imported.Stderr, strings.TrimSpace(want)) {
				t.Errorf("no note says: %s", want)
			}
		}
		for user, fields := range map[string][]string{
			"alice":   {"  uid: 2001\n", "  groups:\n    - adm\n    - devs\n", "  authorizedKeys:\n", `command="echo \"a b\"",no-pty ` + goodKey},
			"bob":     {"  primaryGroup: devs\n", "  expires: ", "2031-05-04", "  password: none\n"},
			"locked":  {"  locked: true\n"},
			"expired": {"  expires: ", "2001-01-01"},
			"moved":   {"  authorizedKeys:\n"},
			"root":    {"  uid: 0\n"},
			"spaced":  {"  memberOf:\n    devs: true\n"},
		} {
			check.Contains(t, desired(imported.Stdout, user), fields...)
		}
		before := h.Snapshot()
		check.Converges(t, h, script)
		for _, file := range h.ChangedSince(before) {
			if !strings.HasPrefix(file, check.StateDir) && !strings.HasPrefix(file, "/run/") {
				t.Errorf("applying the import wrote %s", file)
			}
		}
	})
}

func livedInHost(t *testing.T) *testhost.Host {
	t.Helper()
	t.Parallel()
	h := testhost.New(t, testhost.Platforms()[0])
	makeLivedIn(t, h)
	return h
}

func TestImportRebuildsAnAccountElsewhere(t *testing.T) {
	h := livedInHost(t)
	imported, script := importFaithfully(t, h, 0, "--root", "/", "--user", "alice", "--user", "bob")
	if users := strings.Count(imported.Stdout, "type: User"); users != 2 {
		t.Errorf("%d users in:\n%s", users, imported.Stdout)
	}
	fresh := testhost.New(t, h.Platform)
	check.Converges(t, fresh, script)
	const facts = "getent passwd alice bob; id -Gn alice; id -Gn bob; getent shadow bob | cut -d: -f8; grep -o 'ssh-.*[a-z]' ~alice/.ssh/authorized_keys"
	equal(t, "the accounts", fresh.Sh(facts), h.Sh(facts))
}

func TestImportNamesTheSystemAccountsThatItPassesOver(t *testing.T) {
	imported, _ := importFaithfully(t, livedInHost(t), 0, "--root", "/")
	check.Contains(t, imported.Stderr, "system accounts are left out, unless you give --system or --user: root, ", ", admin", "system groups are left out", " adm,")
	equal(t, "root's fields", desired(imported.Stdout, "root"), "\n")
}

func TestImportWithoutRootSaysWhatItCannotRead(t *testing.T) {
	h := livedInHost(t)
	h.Sh("sed -i /^shadowless:/d /etc/passwd") // Only etc/shadow tells that it lacks a row.
	imported, _ := importFaithfully(t, h, nobody, "--root", "/")
	check.Contains(t, imported.Stderr, "cannot read etc/shadow: permission denied", "cannot read etc/gshadow: permission denied",
		"User[alice]: authorizedKeys is left out: cannot read", "User[nested]: createHome and any keys are left out")
}

func TestImportOfACopyWithoutRoot(t *testing.T) {
	h := livedInHost(t)
	// A copy that belongs to someone else cannot tell who owned these.
	h.Sh(`rm -r /home/rootowned/.ssh /home/alice/link
		mkdir /copy; cd /; cp -a --parents etc/passwd etc/group etc/shadow etc/gshadow etc/login.defs etc/nsswitch.conf home srv /copy
		[ ! -d etc/ssh ] || cp -a etc/ssh /copy/etc
		chown -hR nobody /copy; chmod u+r /copy/etc/*shadow`)
	original, _ := importFaithfully(t, h, 0, "--root", "/")
	copied, _ := importFaithfully(t, h, nobody, "--root", "/copy")
	check.Contains(t, copied.Stderr, "the owners of key files are not checked")
	comments := regexp.MustCompile(`(?m)^#.*\n`)
	if diff := cmp.Diff(comments.ReplaceAllString(original.Stdout, ""), comments.ReplaceAllString(copied.Stdout, "")); diff != "" {
		t.Errorf("(-the host +the copy):\n%s", diff)
	}
}

func TestImportLeavesADirectorysMembershipsAlone(t *testing.T) {
	t.Parallel()
	h := testhost.New(t, testhost.Platform{System: testhost.Trixie, Shell: testhost.Dash})
	h.InstallDatum()
	h.Sh(`useradd -G adm alice
		sed -i -E 's/^(passwd|group):.*/& extrausers/' /etc/nsswitch.conf
		echo remote:x:7000:alice >/var/lib/extrausers/group`)
	check.Contains(t, h.Must("id", "alice"), "remote")
	imported, _ := importFaithfully(t, h, 0, "--root", "/")
	check.Contains(t, imported.Stderr, "other name services are left out: extrausers")
	check.Contains(t, imported.Stdout, "  memberOf:\n    adm: true\n")
}

func TestImportRefusesWhatItCannotFind(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	sh(t, dir, "mkdir etc; echo alice:x:1000:1000::/:/bin/sh >etc/passwd; : >etc/group")
	for args, want := range map[string]testhost.Result{
		"--root missing":       {Exit: 1, Stderr: "under missing: cannot read etc/passwd"},
		"--root . --user alic": {Exit: 1, Stderr: `did you mean "alice"?`},
		"--root ''":            {Exit: check.ExitUsage, Stderr: "--root needs a folder"},
	} {
		result := try(t, dir, "datum import "+args)
		check.Exit(t, result, want.Exit)
		check.Contains(t, result.Stderr, want.Stderr)
		equal(t, "the output", result.Stdout, "")
	}
}
