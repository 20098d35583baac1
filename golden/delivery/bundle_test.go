package delivery

import (
	"archive/tar"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/disk"
)

var tool = declare.Resource("Package", "tool", "present", "source: tool.deb")

// unpack returns a bundle's files by their names inside its top folder.
func unpack(t *testing.T, bundle string) files {
	t.Helper()
	found := files{}
	for archive := tar.NewReader(strings.NewReader(gunzip(t, bundle))); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return found
		}
		check.NoError(t, err)
		content, err := io.ReadAll(archive)
		check.NoError(t, err)
		name, inside := strings.CutPrefix(header.Name, "datum-bundle/")
		if _, repeated := found[name]; repeated || !inside {
			t.Errorf("%s is there twice, or outside the top folder", header.Name)
		}
		if header.Typeflag == tar.TypeReg {
			found[name] = string(content)
		}
	}
}

func (d desk) bundle(flags ...string) string {
	d.t.Helper()
	return d.datum(0, append([]string{"bundle", "fleet", "-o", "-"}, flags...)...).Stdout
}

func TestBundleIsCompleteAndReproducible(t *testing.T) {
	content := fleet(tool+declare.User("ann", "passwordRef: people/ann"), "web-1", "web-2", "db-1")
	content["fleet/all/tool.deb"] = string(noise(1, 100_000))
	d := newDesk(t, content)
	bundle := d.bundle()
	if bundle != newDesk(t, content).bundle() {
		t.Error("another folder at another time gives other bytes")
	}
	got := unpack(t, bundle)
	packed := fmt.Sprintf("packages/%x.deb", sha256.Sum256([]byte(content["fleet/all/tool.deb"])))
	want := []string{"README", "SHA256SUMS", "hosts/db-1.sh", "hosts/web-1.sh", "hosts/web-2.sh", packed, "run.sh"}
	if diff := cmp.Diff(want, slices.Sorted(maps.Keys(got))); diff != "" {
		t.Error(diff)
	}
	for name, text := range got {
		if name != "SHA256SUMS" {
			check.Contains(t, got["SHA256SUMS"], fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(text)), name))
		}
	}
	check.Contains(t, got["README"], "web-1: people/ann\n")

	for flags, want := range map[string]int{"--host db-1": 1, "--select role=web": 2, "--select role=db --host web-2": 2} {
		if sums := unpack(t, d.bundle(strings.Fields(flags)...))["SHA256SUMS"]; strings.Count(sums, "hosts/") != want {
			t.Errorf("%s packs:\n%s", flags, sums)
		}
	}
}

func TestSerialIsTheCommitsTime(t *testing.T) {
	d := newDesk(t, fleet(zoe, "web-1"))
	hasSerial := func(want string, flags ...string) {
		t.Helper()
		check.Contains(t, unpack(t, d.bundle(flags...))["hosts/web-1.sh"], "serial:    "+want+"\n")
	}
	check.Contains(t, d.datum(0, "bundle", "fleet", "-o", "out").Stderr, "no --serial")
	d.run(0, "git", "init", "-q")
	d.run(0, "git", "add", "fleet")
	d.run(0, "git", "-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-m", "first")
	hasSerial("1800000000")
	hasSerial("7", "--serial", "7")
	check.NoError(t, os.Remove(d.dir+"/.git/HEAD"))
	check.Contains(t, d.datum(1, "bundle", "fleet", "-o", "out").Stderr, "give --serial")
}

func TestBadBundleCommandsLeaveTheOldFile(t *testing.T) {
	content := fleet(zoe, "web-1")
	content["out"], content["bad.yaml"] = "old", declare.User("toor", "uid: 0")
	d := newDesk(t, content)
	for _, c := range []struct {
		args string
		exit int
		says string
	}{
		{"fleet", 64, "--output"},
		{"fleet -o out --host web-2", 64, `did you mean "web-1"?`},
		{"fleet -o out --select role", 64, "LABEL=VALUE"},
		{"fleet -o out --select role=db --select role=web", 64, "each label once"},
		{"fleet -o out --select role=db", 64, "no host has"},
		{"fleet -o out --serial=-1", 64, "negative"},
		{"fleet -o out --sign=", 64, "--sign"},
		{"fleet -o out --sign missing", 1, "could not sign with missing"},
		{"fleet -o missing/out", 1, "cannot write missing/out"},
		{"bad.yaml -o out", 1, "root-equivalent"},
	} {
		check.Contains(t, d.datum(c.exit, strings.Fields("bundle "+c.args)...).Stderr, c.says)
		if left, _ := os.ReadDir(d.dir); len(left) != 3 || disk.Read(t, d.dir+"/out") != "old" {
			t.Fatalf("%s left %v", c.args, left)
		}
	}
}

func TestRunScriptPassesShellCheck(t *testing.T) {
	packed := unpack(t, newDesk(t, fleet(zoe, "web-1")).bundle())
	newDesk(t, packed).run(0, "shellcheck", "-s", "sh", "run.sh")
}

func TestSigningThroughAnAgentAndWithAPassphrase(t *testing.T) {
	w := workstation(t)
	w.Sh(`ssh-keygen -q -t ed25519 -N '' -f held; ssh-keygen -q -t ed25519 -N sesame -f locked
		ssh-agent sh -ec 'ssh-add held; rm held; datum bundle docs/examples/fleet --sign held.pub -o held.tar.gz'
		# Whatever is typed before the prompt is thrown away.
		{ until grep -qs passphrase screen; do sleep 0.1; done; echo sesame; } |
			script -qfec 'datum bundle docs/examples/fleet --sign locked -o locked.tar.gz' screen`)
	for _, key := range []string{"held", "locked"} {
		check.Contains(t, w.Sh("key="+key+`; tar -xzf $key.tar.gz; echo "me $(cat $key.pub)" >signers; cd datum-bundle
			ssh-keygen -Y verify -f ../signers -I me -n datum -s SHA256SUMS.sig <SHA256SUMS`), "Good")
	}
}
