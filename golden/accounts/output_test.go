package accounts

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

// mixedResults has a resource for each way that one can end.
var mixedResults = declare.Group("users") + declare.Group("ops") + declare.User("deploy", "uid: 4343") + declare.AbsentUser("leaver") +
	declare.User("ci", "groups: [docker]") + declare.User("runner") + declare.Requires("User[ci]")

const mixedHost = "useradd -u 4242 deploy; useradd leaver"

func TestTextShowsOnlyResourcesWithSomethingToSay(t *testing.T) {
	scenario.WithScript(t, mixedResults, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		h.Sh(mixedHost)
		result := h.Script(script)
		check.Exit(t, result, check.ExitFailed)
		check.Contains(t, result.Stdout,
			"Group[ops]\n", "User[leaver]\n",
			"User[ci]\n  failed: group docker does not exist on this host\n",
			"User[runner]\n  blocked: needs User[ci]\n",
			"\n\nfailed: 6 resources, 2 changed; 3 converged, 1 drifted, 1 failed, 1 blocked, 0 skipped\n")
		if strings.Contains(result.Stdout, "Group[users]") || result.Stderr != "" {
			t.Errorf("there is more than the results: %v", result)
		}
	})
}

func TestJSONHasEveryResource(t *testing.T) {
	scenario.WithScript(t, mixedResults, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		h.Sh(mixedHost)
		result := h.Script(script, "--json")
		report := result.Report(t)
		if report.Mode != "apply" || report.State != testhost.Failed || !regexp.MustCompile(`^sha256:[0-9a-f]{64}$`).MatchString(report.Manifest) {
			t.Errorf("wrong heading: %v", result)
		}
		got := map[string]string{}
		for _, resource := range report.Resources {
			got[resource.Ref] = fmt.Sprint(resource.State, " ", resource.Action)
		}
		want := map[string]string{
			"Group[users]": "converged none", "Group[ops]": "converged create", "User[leaver]": "converged remove",
			"User[deploy]": "drifted none", "User[ci]": "failed none", "User[runner]": "blocked none",
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("results (-want +got):\n%s", diff)
		}
		if diff := cmp.Diff(report, testhost.Result{Stdout: h.ReadFile(check.LastRun)}.Report(t)); diff != "" {
			t.Errorf("%s (-printed +kept):\n%s", check.LastRun, diff)
		}
	})
}

func TestJSONSurvivesAnyBytesOnTheHost(t *testing.T) {
	scenario.WithScript(t, declare.User("alice", "comment: Alice"), func(t *testing.T, h *testhost.Host, script testhost.Script) {
		// The shadow tools refuse control characters, but an editor does not.
		h.WriteFile("/etc/passwd", h.ReadFile("/etc/passwd")+"alice:x:4000:100:\"\\\t\x1b\x7f é\xff \xc3 $(touch /ran):/:/bin/sh\n", 0o644)
		h.WriteFile("/etc/shadow", h.ReadFile("/etc/shadow")+"alice:*:20000::::::\n", 0o640)
		got := check.Unchanging(t, h, h.ScriptCommand(script, "plan", "--json")).Report(t).Resource(t, "User[alice]").Changes
		want := []testhost.Change{{Field: "comment", From: "\"\\\t\x1b\x7f é\ufffd \ufffd $(touch /ran)", To: "Alice", Correctable: true}}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("changes (-want +got):\n%s", diff)
		}
	})
}

func TestObserveShowsWhatIsThere(t *testing.T) {
	scenario.WithScript(t, declare.User("alice", "shell: /bin/bash")+declare.User("twin")+declare.User("other")+declare.User("missing"), func(t *testing.T, h *testhost.Host, script testhost.Script) {
		h.Sh(hashVariables + `useradd -u 4000 -g users -G staff,adm -d /srv/alice -s /bin/sh -c Alice -p "$old" alice
			useradd -p "$old" twin; useradd -p "$new" other`)
		text := check.Unchanging(t, h, h.ScriptCommand(script, "observe"))
		check.Exit(t, text, check.ExitConverged)
		check.Contains(t, text.Stdout, "User[alice]", "4000", "/srv/alice", "User[missing]")

		report := check.Unchanging(t, h, h.ScriptCommand(script, "observe", "--json")).Report(t)
		observed := func(name, field string) string {
			return fmt.Sprint(report.Resource(t, "User["+name+"]").Observed[field])
		}
		for field, want := range map[string]string{
			"exists": "true", "uid": "4000", "primaryGroup": "users", "groups": "[adm staff]",
			"home": "/srv/alice", "shell": "/bin/sh", "comment": "Alice",
		} {
			if got := observed("alice", field); got != want {
				t.Errorf("%s is %s, want %s", field, got, want)
			}
		}
		if got := observed("missing", "exists"); got != "false" {
			t.Errorf("a missing user has exists: %s", got)
		}
		if digest := observed("alice", "password"); digest != observed("twin", "password") || digest == observed("other", "password") {
			t.Errorf("%s does not tell hashes apart: %+v", digest, report)
		}
	})
}
