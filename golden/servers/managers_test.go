package servers

import (
	_ "embed"
	"strings"
	"sync"
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

//go:embed testdata/sources.sh
var buildSources testhost.Script

// packages are the versions that a run leaves, by name; "" for one that it removes.
type packages map[string]string

type packageCase = scenario.Case[packages]

const listPackages = `if command -v apt-get >/dev/null; then
		dpkg-query -W -f '${Package} ${Version} ${db:Status-Status}\n' | sed -n '/config-files$/d; /not-installed$/d; s/ installed$//; p'
	else rpm -qa --qf '%{NAME} %{EVR}\n' | sed /^gpg-pubkey/d; fi`

func (want packages) Watch(t check.T, h *testhost.Host) func() {
	return watchListing(t, h, listPackages, want)
}

// manager is apt or dnf on a host with no sources. In its prelude, "add" installs
// package files by NAME-VERSION.
type manager struct {
	table[packages]
	name, tool, refresh string
	files, extension    string // where its package files are, and how they end
	unsigned, signed    string // the fields that locate a source
}

var apt = manager{
	table: table[packages]{plainPlatforms, startApt, `add() { for p; do dpkg -i "/srv/sources/flat/$p.deb"; done; }
	`},
	name: "apt", tool: "apt-get", refresh: "update", files: "/srv/sources/flat/", extension: ".deb",
	unsigned: `url: "file:/srv/sources/flat", suite: ./, unsigned: true`,
	signed:   `url: "file:/srv/sources/apt", suite: stable, components: [main]`,
}

var dnf = manager{
	table: table[packages]{bootPlatforms, startDnf, `add() { for p; do rpm -i "/srv/sources/dnf/$p.rpm"; done; }
	`},
	name: "dnf", tool: "dnf", refresh: "makecache", files: "/srv/sources/dnf/", extension: ".rpm",
	unsigned: `url: "file:///srv/sources/dnf", unsigned: true`,
	signed:   `url: "file:///srv/sources/dnf"`,
}

func eachManager(t *testing.T, test func(*testing.T, manager)) {
	t.Parallel()
	for _, m := range []manager{apt, dnf} {
		t.Run(m.name, func(t *testing.T) { test(t, m) })
	}
}

// source declares the unsigned source of the test packages.
func (m manager) source(fields ...string) string {
	return repository("local", append(fields, m.unsigned)...)
}

func repository(name string, fields ...string) string {
	return declare.Resource("Repository", name, "present", fields...)
}

func installed(name string, fields ...string) string {
	return declare.Resource("Package", name, "present", fields...)
}

func removed(name string) string { return declare.Resource("Package", name, "absent") }

func startApt(t *testing.T, p testhost.Platform) *testhost.Host {
	h := testhost.New(t, p)
	addSources(t, h)
	return h
}

func startDnf(t *testing.T, p testhost.Platform) *testhost.Host {
	h := startApt(t, p)
	h.Uninstall("apt-get")
	// Debian's rpm would keep its database in the caller's home.
	h.WriteFile("/etc/rpm/macros", "%_dbpath /var/lib/rpm\n", 0o644)
	// Even a query touches the database's shared memory, which snapshots must not see.
	h.Sh("mkdir -p /var/lib/rpm; mount -t tmpfs tmpfs /var/lib/rpm; rpm --initdb")
	return h
}

// addSources puts the test packages in /srv/sources, and takes the system's own sources away.
func addSources(t *testing.T, h *testhost.Host) {
	h.Remove("/etc/apt/sources.list")
	// dpkg cannot work with BusyBox's.
	h.Remove("/usr/local/bin/tar")
	unpack := testhost.Command{Args: []string{"tar", "-xC", "/srv"}, Stdin: sources(t).archive}
	check.Exit(t, h.Run(unpack), 0)
}

// builtSources are made once for all tests.
type builtSources struct {
	archive string
	keys    map[string]string // by file name
}

var built struct {
	sync.Mutex
	builtSources
}

func sources(t *testing.T) builtSources {
	built.Lock()
	defer built.Unlock()
	if built.archive == "" {
		h := testhost.New(t, testhost.Platform{System: testhost.BookwormBoot, Shell: testhost.Dash})
		check.Exit(t, h.Script(buildSources), 0)
		built.keys = map[string]string{}
		for name := range strings.FieldsSeq("signer.asc signer.gpg stranger.asc") {
			built.keys[name] = h.ReadFile("/srv/sources/" + name)
		}
		built.archive = h.Must("tar", "-cC", "/srv", "sources")
	}
	return built.builtSources
}
