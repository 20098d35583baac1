package servers

import (
	"flag"
	"hash/crc32"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

var everywhere = flag.Bool("everywhere", false, "run each case on every platform, instead of taking turns")

// Both releases and all three shells, and the minified script.
var (
	plainPlatforms = platformsOf(testhost.Trixie, testhost.Bookworm)
	bootPlatforms  = platformsOf(testhost.TrixieBoot, testhost.BookwormBoot)
)

func platformsOf(newer, older testhost.System) []testhost.Platform {
	return []testhost.Platform{
		{System: newer, Shell: testhost.Dash},
		{System: older, Shell: testhost.Bash},
		{System: newer, Shell: testhost.Ash},
		{System: newer.Minified(), Shell: testhost.Dash},
	}
}

// onEach runs test on every platform, in parallel.
func onEach(t *testing.T, platforms []testhost.Platform, test func(*testing.T, testhost.Platform)) {
	t.Parallel()
	for _, p := range platforms {
		t.Run(p.String(), func(t *testing.T) {
			t.Parallel()
			test(t, p)
		})
	}
}

// onOne picks the platform by the test's name, so that it is the same in every run.
func onOne(t *testing.T, platforms []testhost.Platform, test func(*testing.T, testhost.Platform)) {
	if !*everywhere {
		at := crc32.ChecksumIEEE([]byte(t.Name())) % uint32(len(platforms))
		platforms = platforms[at : at+1]
	}
	onEach(t, platforms, test)
}

// table is a kind of host, and what the cases that run on it share.
type table[O scenario.Outcome] struct {
	platforms []testhost.Platform
	start     func(*testing.T, testhost.Platform) *testhost.Host
	prelude   string
}

// with runs a test on one host that has been through the given commands.
func (b table[O]) with(t *testing.T, given string, test func(*testing.T, *testhost.Host)) {
	onOne(t, b.platforms, func(t *testing.T, p testhost.Platform) {
		h := b.start(t, p)
		h.Sh(b.prelude + given)
		test(t, h)
	})
}

func (b table[O]) run(t *testing.T, cases []scenario.Case[O]) {
	t.Parallel()
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			onOne(t, b.platforms, func(t *testing.T, p testhost.Platform) {
				suite := scenario.Suite[O]{Prelude: b.prelude}
				suite.TryBoth(t, b.prepared(t, p, c), b.prepared(t, p, c), scenario.Compile(t, c.Manifest, c.Beside), c)
			})
		})
	}
}

func (b table[O]) prepared(t *testing.T, p testhost.Platform, c scenario.Case[O]) *testhost.Host {
	h := b.start(t, p)
	h.Sh(b.prelude + c.Given)
	for _, earlier := range c.Earlier {
		check.Converges(t, h, scenario.Compile(t, earlier, c.Beside))
	}
	if c.Prepare != nil {
		c.Prepare(h)
	}
	return h
}

func (b table[O]) try(t *testing.T, h *testhost.Host, c scenario.Case[O]) {
	scenario.Suite[O]{Prelude: b.prelude}.Try(t, h, scenario.Compile(t, c.Manifest, c.Beside), c)
}

// withEither is with, once for each kind of script. The test passes its scripts through form.
func (b table[O]) withEither(t *testing.T, given string, test func(t *testing.T, h *testhost.Host, form testhost.Form)) {
	testhost.EachForm(t, func(t *testing.T, form testhost.Form) {
		b.with(t, given, func(t *testing.T, h *testhost.Host) { test(t, h, form) })
	})
}

// watchListing fails unless the "NAME VALUE" lines that a command prints change
// in just the wanted way. An empty value stands for a line that goes.
func watchListing(t check.T, h *testhost.Host, command string, changes map[string]string) (verify func()) {
	read := func() map[string]string {
		listing := map[string]string{}
		for line := range strings.Lines(h.Sh(command)) {
			if name, value, _ := strings.Cut(strings.TrimSpace(line), " "); value != "" {
				listing[name] = value
			}
		}
		return listing
	}
	want := read()
	maps.Copy(want, changes)
	maps.DeleteFunc(want, func(_, value string) bool { return value == "" })
	return func() {
		t.Helper()
		if diff := cmp.Diff(want, read()); diff != "" {
			t.Errorf("the host differs (-want +got):\n%s", diff)
		}
	}
}

// expect fails unless shell commands print these words.
func expect(t *testing.T, h *testhost.Host, commands, want string) {
	t.Helper()
	if got := strings.Join(strings.Fields(h.Sh(commands)), " "); got != want {
		t.Errorf("%s: got %q, want %q", commands, got, want)
	}
}

// expectObserved fails unless observe, writing nothing, shows these facts by reference.
func expectObserved(t *testing.T, h *testhost.Host, manifest string, want map[string]map[string]any) {
	t.Helper()
	result := check.Unchanging(t, h, h.ScriptCommand(testhost.Compile(t, manifest), "observe", "--json"))
	check.Exit(t, result, check.ExitConverged)
	got := map[string]map[string]any{}
	for _, resource := range result.Report(t).Resources {
		got[resource.Ref] = resource.Observed
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("observed (-want +got):\n%s", diff)
	}
}

func textFile(at, content string, fields ...string) string {
	return declare.File(at, append(fields, declare.Text("content", content))...)
}

// cutShort applies a script that is killed, with all that it started, when it
// calls a tool with arguments that match a shell pattern.
func cutShort(t *testing.T, h *testhost.Host, script testhost.Script, tool, arguments string) {
	t.Helper()
	cutShortIf(t, h, script, tool, `case "$*" in `+arguments+`) ;; *) false ;; esac`)
}

// cutShortIf is cutShort for a call at which a shell command succeeds.
func cutShortIf(t *testing.T, h *testhost.Host, script testhost.Script, tool, condition string) {
	t.Helper()
	unwrap := h.Wrap(tool, `if `+condition+`; then touch /run/reached; exec sleep 600; fi; exec "$real" "$@"`)
	run := h.Start(h.ScriptCommand(script))
	awaitFile(t, h, run, "/run/reached")
	run.Kill()
	unwrap()
	h.Remove("/run/reached")
}

// awaitFile returns once a process has made a file, which it must do before it ends.
func awaitFile(t *testing.T, h *testhost.Host, maker *testhost.Process, name string) {
	t.Helper()
	for !h.Exists(name) {
		if maker.EndsWithin(20 * time.Millisecond) {
			t.Fatalf("%s never came: %v", name, maker.Wait())
		}
	}
}
