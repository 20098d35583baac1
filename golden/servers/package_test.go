package servers

import (
	"slices"
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

func TestInstalling(t *testing.T) {
	eachManager(t, func(t *testing.T, m manager) {
		m.run(t, []packageCase{{
			Name: "with what it depends on, and what is there is not upgraded", Given: `add tool-1.0-1`,
			Manifest: installed("app") + installed("tool") + m.source(),
			Want:     packages{"app": "1.0-1", "plinth": "1.0-1"},
		}, {
			Name: "a version is corrected up, and edited settings stay", Given: `add tool-1.0-1; echo mine >/etc/tool/settings`,
			Manifest: m.source() + installed("tool", "version: 2.0-1"),
			Want:     packages{"tool": "2.0-1"}, Then: `grep -x mine /etc/tool/settings`,
		}, {
			Name: "a version is corrected down", Given: `add tool-3.0-1`,
			Manifest: m.source() + installed("tool", "version: 1.0-1"),
			Want:     packages{"tool": "1.0-1"},
		}, {
			Name:     "later resources see a package's accounts and folders, and so does plan",
			Manifest: declare.User("amy", "groups: [shipped]") + declare.File("/etc/daemon/extra", "group: shipped") + installed("daemon") + m.source(),
			Want:     packages{"daemon": "1.0-1"},
			Then:     `id -Gn amy | grep -w shipped; [ "$(stat -c %G /etc/daemon/extra)" = shipped ]`,
		}, {
			Name:     "a package that a source requires goes before that source",
			Manifest: m.source() + repository("second", m.signed, "unsigned: true", "enabled: false") + declare.Requires("Package[plinth]") + installed("tool", "version: 1.0-1") + installed("plinth"),
			Earlier:  []string{m.source()},
			Want:     packages{"plinth": "1.0-1", "tool": "1.0-1"},
		}})
	})
}

func TestRemoving(t *testing.T) {
	eachManager(t, func(t *testing.T, m manager) {
		m.run(t, []packageCase{{
			Name:    "only what is declared absent goes, not its dependencies or a deleted document",
			Earlier: []string{m.source() + installed("app") + installed("tool")},
			Prepare: func(h *testhost.Host) {
				h.WriteFile("/etc/app/settings", "mine\n", 0o644)
				h.WriteFile("/etc/apt/apt.conf.d/tidy", `APT::Get::AutomaticRemove "true"; APT::Get::Purge "true";`, 0o644)
			},
			Manifest: removed("app") + removed("never-heard-of"),
			Want:     packages{"app": ""}, Then: `grep -rx mine /etc/app`,
		}, {
			Name: "a package goes with its dependents that are declared absent", Given: `add plinth-1.0-1 app-1.0-1`,
			Manifest: removed("plinth") + removed("app"),
			Want:     packages{"app": "", "plinth": ""},
		}, {
			Name: "an undeclared dependent is named", Given: `add plinth-1.0-1 app-1.0-1 tool-1.0-1`,
			Manifest: removed("plinth") + removed("tool"),
			Want:     packages{"tool": ""}, Failed: scenario.Fails("Package[plinth]", "not declared absent: app"), Unforeseen: m.name == "dnf",
		}, {
			Name: "a package replaces one that is declared absent", Given: `add tool-1.0-1`,
			Manifest: m.source() + installed("rival") + removed("tool"),
			Want:     packages{"rival": "1.0-1", "tool": ""},
		}})
	})
}

func TestConflictsWithAnUndeclaredPackageAreNamed(t *testing.T) {
	eachManager(t, func(t *testing.T, m manager) {
		m.with(t, `add tool-3.0-1`, func(t *testing.T, h *testhost.Host) {
			m.refuses(t, h, packageCase{
				Given:    `add tool-3.0-1`,
				Manifest: installed("rival") + installed("heir"),
				Failed:   scenario.Failures{"Package[rival]": {"not declared absent: tool"}, "Package[heir]": {"not declared absent: tool"}},
			})
		})
	})
}

func TestOneBadNameFailsAlone(t *testing.T) {
	eachManager(t, func(t *testing.T, m manager) {
		m.run(t, []packageCase{{
			Name: "and blocks its dependents",
			Manifest: m.source() + installed("plinth") + installed("t.ol") + installed("tool", "version: 9.9-1") +
				declare.File("/srv/after") + declare.Requires("Package[t.ol]"),
			Want:    packages{"plinth": "1.0-1"},
			Failed:  scenario.Failures{"Package[t.ol]": {"t.ol"}, "Package[tool]": {"9.9-1"}},
			Blocked: []string{"File[after]"}, Unforeseen: true,
		}})
	})
}

func TestAPackageThatAnotherUpsetsIsNotCalledConverged(t *testing.T) {
	eachManager(t, func(t *testing.T, m manager) {
		m.with(t, `add tool-1.0-1`, func(t *testing.T, h *testhost.Host) {
			script := testhost.Compile(t, m.source()+installed("modern")+installed("tool", "version: 1.0-1"))
			result := h.Script(script, "--json")
			check.Exit(t, result, check.ExitFailed)
			check.Contains(t, result.Report(t).Resource(t, "Package[tool]").Message, "modern")
		})
	})
}

func TestOneTransactionAndOneRefresh(t *testing.T) {
	eachManager(t, func(t *testing.T, m manager) {
		m.with(t, "", func(t *testing.T, h *testhost.Host) {
			calls := h.Spy(m.tool)
			expectCalls := func(manifest string, refreshes, installs int) {
				t.Helper()
				check.Converges(t, h, testhost.Compile(t, m.source()+manifest))
				all := slices.DeleteFunc(calls(), func(call []string) bool {
					return slices.Contains(call, "--simulate") || slices.Contains(call, "--assumeno")
				})
				if countWith(all, m.refresh) != refreshes || countWith(all, "install") != installs {
					t.Errorf("want %d refreshes and %d installs, got %q", refreshes, installs, all)
				}
			}
			expectCalls("", 0, 0)
			three := installed("plinth") + installed("tool") + installed("daemon")
			expectCalls(three+installed("app")+declare.Requires("Package[plinth]"), 1, 2)
			expectCalls(three+removed("app"), 0, 0)
		})
	})
}

func countWith(calls [][]string, word string) (count int) {
	for _, call := range calls {
		if slices.Contains(call, word) {
			count++
		}
	}
	return count
}

func TestObservingPackages(t *testing.T) {
	eachManager(t, func(t *testing.T, m manager) {
		m.with(t, `add tool-2.0-1`, func(t *testing.T, h *testhost.Host) {
			expectObserved(t, h, removed("tool")+installed("app")+m.source(), map[string]map[string]any{
				"Package[tool]":     {"exists": true, "state": "present", "version": "2.0-1"},
				"Package[app]":      {"exists": false},
				"Repository[local]": {"exists": false},
			})
		})
	})
}
