package minified

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"unicode"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

// people declares accounts whose names, ids and keys follow no pattern that would compress.
func people(count int) string {
	firstNames := strings.Fields(`ada alan alice amir anna ben bo carla chen dara david elena emil fatima femi greta hana
		ivan jon julia kai lars lena maya mei nina omar pablo priya quinn rosa sam sara tariq tom uma vera wei yuki zoe`)
	teams := []string{"dev", "ops", "data"}
	var manifest strings.Builder
	for i, group := range append(teams, "people") {
		manifest.WriteString(declare.Group(group, fmt.Sprint("gid: ", 3000+i)))
	}
	for i := range count {
		key := sha256.Sum256(fmt.Append(nil, i))
		name := fmt.Sprintf("%s%c", firstNames[i%len(firstNames)], 'a'+i/len(firstNames)*8+int(key[0]%8))
		blob := base64.StdEncoding.EncodeToString(append([]byte("\x00\x00\x00\x0bssh-ed25519\x00\x00\x00\x20"), key[:]...))
		manifest.WriteString(declare.User(name, fmt.Sprint("uid: ", 2000+i), "groups: [people, "+teams[int(key[1])%len(teams)]+"]",
			"createHome: true", "shell: /bin/bash", fmt.Sprintf("authorizedKeys: ['ssh-ed25519 %s %s@laptop']", blob, name)))
	}
	return manifest.String()
}

func TestAHundredPeopleFitAWS(t *testing.T) {
	t.Parallel()
	const limit = 16384
	command := exec.Command(testhost.Datum(t), "cloud-init", "--gzip", "-")
	command.Stdin = strings.NewReader(people(100))
	userData, err := command.Output()
	if err != nil || len(userData) > limit {
		t.Fatalf("%d bytes of %d: %v", len(userData), limit, err)
	}
	t.Logf("%d bytes are left", limit-len(userData))
}

// Only entries that are alike share a template, and other suites seldom have enough of them.
func TestEntriesThatShareATemplate(t *testing.T) {
	t.Parallel()
	manifest, templates := people(5), map[string]string{}
	for i, comment := range []string{"", `it's "$1" \ *`, "Zoë", "Zoé", "a guest4 b"} {
		name := fmt.Sprint("guest", i)
		manifest += declare.User(name, declare.Text("comment", comment)) +
			declare.File("/srv/"+name, "template: "+name)
		templates[name] = name + " {{ secrets.token }}\n"
	}
	script := scenario.Compile(t, manifest, templates)
	testhost.Matrix(t, func(t *testing.T, h *testhost.Host) {
		h.WriteSecret("token", "hidden\n")
		check.Converges(t, h, script.Minified(t))
		check.Settled(t, h, script, check.ExitConverged)
	})
}

func TestAMinifiedScriptKeepsItsHeaderAndIsASCII(t *testing.T) {
	t.Parallel()
	script := testhost.Compile(t, declare.User("zoe", "comment: Zoë"))
	header, _, _ := strings.Cut(string(script), "#   usage:")
	for _, command := range []string{"apply", "plan"} {
		small := string(script.Minified(t, command))
		if !strings.HasPrefix(small, header) || strings.ContainsFunc(small, func(char rune) bool { return char > unicode.MaxASCII }) {
			t.Errorf("for %s:\n%s", command, small)
		}
	}
}

func withApplyOnly(t *testing.T, test func(t *testing.T, h *testhost.Host, script testhost.Script)) {
	t.Parallel()
	script := testhost.Compile(t, declare.User("alice")).Minified(t)
	testhost.Matrix(t, func(t *testing.T, h *testhost.Host) { test(t, h, script) })
}

func TestTheScriptInUserDataOnlyApplies(t *testing.T) {
	withApplyOnly(t, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		for _, command := range []string{"plan", "observe", "coverage"} {
			result := check.Unchanging(t, h, h.ScriptCommand(script, "--json", command))
			check.Exit(t, result, check.ExitUsage)
			check.Contains(t, result.Stderr, "can only apply", command)
		}
		check.Exit(t, h.Script(script, "apply", "--secrets-dir", "plan", "--wait", "--force"), check.ExitConverged)
		check.Contains(t, h.ReadFile(check.LastRun), "User[alice]")
	})
}

func TestPipedInOnlyTheWholeScriptRuns(t *testing.T) {
	withApplyOnly(t, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		whole := strings.TrimSpace(string(script))
		for _, length := range []int{300, len(whole) / 2, len(whole) - 3, len(whole) - 2, len(whole) - 1} {
			check.Exit(t, check.Unchanging(t, h, testhost.Command{Args: []string{"sh"}, Stdin: whole[:length]}), check.ExitFailed)
		}
		check.Exit(t, h.Run(testhost.Command{Args: []string{"sh"}, Stdin: whole}), check.ExitConverged)
		h.Must("id", "alice")
	})
}

func TestMinifiedPlatformsGetMinifiedScripts(t *testing.T) {
	scenario.WithScript(t, declare.User("alice"), func(t *testing.T, h *testhost.Host, script testhost.Script) {
		for _, command := range []string{"apply", "plan"} {
			onHost := h.ReadFile(h.ScriptCommand(script, command).Args[1])
			if isSmall := len(onHost) < len(script)*2/3; isSmall != strings.Contains(t.Name(), "-minified-") {
				t.Errorf("%s has %d bytes of %d", command, len(onHost), len(script))
			}
		}
	})
}
