package adoption

import (
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/disk"
	"datum/golden/testhost"
)

const thisPlatform = runtime.GOOS + "/" + runtime.GOARCH

// taggedClone clones a copy of the working tree, so that edits are tested before they are committed.
func taggedClone(t *testing.T, tag string) string {
	t.Helper()
	testhost.NeedLocally(t, "make")
	origin, clone := t.TempDir(), filepath.Join(t.TempDir(), "my clone")
	sh(t, checkout, "cp -R .ci .gitignore Makefile go.mod go.sum cmd codegen compiler policies schema '"+origin+"'")
	commit(t, origin)
	sh(t, origin, "git tag "+tag+"; git clone -q 'file://"+origin+"' '"+clone+"'")
	return clone
}

func versionLine(version string) string {
	return fmt.Sprintf("datum %s (%s, %s)", version, runtime.Version(), thisPlatform)
}

const mainJob = "datum init fleet; cd fleet; datum validate --strict; datum policy test; datum compile -o web-1.sh"

func TestInstalledFromACloneThatIsThenDeleted(t *testing.T) {
	t.Parallel()
	clone, stage, work := taggedClone(t, "v1.2.3"), filepath.Join(t.TempDir(), "my stage"), t.TempDir()
	sh(t, clone, "umask 077; make install PREFIX=/opt/datum DESTDIR='"+stage+"'")
	equal(t, "what make left in the clone", sh(t, clone, "git status --porcelain"), "")

	// As under sudo, go is not in PATH.
	sh(t, work, `mkdir tools; for tool in make sh mkdir install; do ln -s "$(command -v $tool)" tools; done`)
	sh(t, clone, "HOME='"+work+"' PATH='"+work+"/tools' make install 'PREFIX=~/.local'")
	sh(t, work, "rm -rf '"+clone+"'; cmp .local/bin/datum '"+stage+"/opt/datum/bin/datum'")

	equal(t, "the files that all may read", sh(t, stage, "find . -type f -perm -444 | sort"), strings.Join([]string{
		"./opt/datum/bin/datum",
		"./opt/datum/share/bash-completion/completions/datum",
		"./opt/datum/share/fish/vendor_completions.d/datum.fish",
		"./opt/datum/share/zsh/site-functions/_datum",
	}, "\n"))
	equal(t, "closed folders", sh(t, stage, "find . -type d ! -perm -555"), "")
	installed := "PATH='" + stage + "/opt/datum/bin'; "
	equal(t, "the version", sh(t, work, installed+"datum version"), versionLine("1.2.3"))
	equal(t, "completion", afterTab(t, work, ". .local/share/bash-completion/completions/datum", "datum vers\t"), "version")
	sh(t, work, installed+mainJob)

	h := testhost.New(t, testhost.Platforms()[0])
	check.Converges(t, h, testhost.Script(disk.Read(t, work+"/fleet/web-1.sh")))
	equal(t, "alice's uid", h.Must("id", "-u", "alice"), "2001\n")
}

func TestPackagesInstallAndWork(t *testing.T) {
	t.Parallel()
	h := testhost.New(t, testhost.Platform{System: testhost.Bookworm, Shell: testhost.Dash})
	withRPM := testhost.NewMachine(t, testhost.BootPlatforms()[0])
	// Without it, make dist would go to the network.
	tools := os.Getenv("DATUM_TOOLS")
	if tools == "" {
		cache, _ := os.UserCacheDir()
		tools = cache + "/datum/tools"
	}
	testhost.NeedLocally(t, tools+"/bin/nfpm")

	clone := taggedClone(t, "v1.2.3-rc1")
	sh(t, clone, "mkdir -p bin/dist; : >bin/dist/datum-stale; umask 077; make dist PLATFORMS="+thisPlatform)
	dist := clone + "/bin/dist"
	equal(t, "the files with sums", sh(t, dist, "sha256sum -c SHA256SUMS | sed 's/: OK$//' | sort"), sh(t, dist, "ls datum* | sort"))
	equal(t, "the number of files", sh(t, dist, "ls | wc -l"), "4")
	binary := dist + "/datum-1.2.3-rc1-linux-" + runtime.GOARCH
	checkStatic(t, binary)
	check.Secrets{clone}.NotIn(t, "the binary", disk.Read(t, binary))

	for _, p := range []struct {
		host                           *testhost.Host
		format, install, query, remove string
	}{
		{h, "deb", "dpkg --install", "dpkg-query -Wf '${Version}' datum", "dpkg --purge datum"},
		{withRPM.Host, "rpm", "rpm --install", "rpm -q --qf '%{VERSION}' datum", "rpm --erase datum"},
	} {
		file := "/root/datum." + p.format
		p.host.WriteFile(file, disk.Read(t, dist+"/"+sh(t, dist, "ls *."+p.format)), 0o644)
		p.host.Sh(p.install + " " + file)
		equal(t, "the package's version", p.host.Sh(p.query), "1.2.3~rc1")
		equal(t, "the version", p.host.Must("datum", "version"), versionLine("1.2.3-rc1")+"\n")
		check.Exit(t, p.host.Run(testhost.Command{Args: []string{"sh", "-euc", mainJob}, Dir: "/var/tmp", UID: nobody}), 0)
		equal(t, "alice's uid", p.host.Sh("sh /var/tmp/fleet/web-1.sh >&2; id -u alice"), "2001\n")
		p.host.Sh("datum completion bash | cmp - /usr/share/bash-completion/completions/datum; " + p.remove + "; test ! -e /usr/bin/datum")
	}
}

func checkStatic(t *testing.T, binary string) {
	t.Helper()
	file, err := elf.NewFile(strings.NewReader(disk.Read(t, binary)))
	if err != nil {
		t.Fatal(err)
	}
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_INTERP || segment.Type == elf.PT_DYNAMIC {
			t.Errorf("%s is linked dynamically", binary)
		}
	}
}

func TestVersionFollowsGit(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	sh(t, checkout, "cp .ci/version.sh '"+dir+"'")
	expect := func(after, want string) {
		t.Helper()
		got := sh(t, dir, after+"; sh '"+dir+"/version.sh'")
		equal(t, "after "+after, got, strings.Replace(want, "COMMIT", strings.TrimSpace(try(t, dir, "git rev-parse --short HEAD").Stdout), 1))
	}
	expect("true", "0.0.0+unknown")
	commit(t, dir)
	expect("git tag deployed", "0.0.0+1.gCOMMIT")
	expect("git tag v1.2.0", "1.2.0")
	expect("mkdir unpacked; cd unpacked", "0.0.0+unknown")
	expect("touch new.go", "1.2.0+0.gCOMMIT.dirty")
	commit(t, dir)
	expect("true", "1.2.0+1.gCOMMIT")
	expect("echo >>new.go", "1.2.0+1.gCOMMIT.dirty")
}
