package files

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

const (
	secretValue = "Kq7correctHorse9x"
	staleValue  = "Zp3batteryStaple5"
	// Nothing in it may be taken for an escape, a pattern or another placeholder.
	secretText = secretValue + ` \n & $(id) %s {{ secrets.token }}`
)

// A digest would let a short secret be guessed.
var secrets = check.Secrets{secretValue, staleValue, fmt.Sprintf("%.6x", sha256.Sum256([]byte(secretText+"\n")))}

var (
	secretWork = declare.File("/srv/whole", "secretRef: token") + declare.File("/srv/stale", "secretRef: token") +
		declare.File("/srv/filled", "template: template", "group: 4000", "mode: 0640") + declare.File("/srv/binary", "secretRef: team/binary")
	secretTemplate = map[string]string{"template": "a={{ secrets.token }};\nb={{ secrets.team/lines }};"}
	secretResult   = tree{
		"/srv/whole": file(0o600, root, secretText+"\n"), "/srv/stale": file(0o600, root, secretText+"\n"),
		"/srv/filled": file(0o640, "0:4000", "a="+secretText+";\nb=one\ntwo\n;"), "/srv/binary": file(0o600, root, everyByte()),
	}
)

func prepareSecretWork(h *testhost.Host) {
	h.WriteSecret("token", secretText+"\n")
	h.WriteSecret("team/lines", "one\ntwo\n\n")
	h.WriteSecret("team/binary", everyByte())
	h.WriteFile("/srv/stale", staleValue, 0o600)
}

func TestSecrets(t *testing.T) {
	suite.Run(t, []testCase{{
		Name:    "they are filled in on the host, and leave no original",
		Prepare: prepareSecretWork, Manifest: secretWork, Beside: secretTemplate,
		Want: secretResult.with(tree{originals + "/srv/stale": gone}),
	}, {
		Name: "a bad secret or a readable file fails before any change",
		Given: `put a b c d readable; chmod 600 a b c d; umask 77; mkdir -p /etc/datum/secrets; cd /etc/datum/secrets
			: >empty; for name in good exposed; do echo ` + secretValue + ` >$name; done; chmod 644 exposed`,
		Manifest: declare.File("/srv/a", "secretRef: missing", "owner: 4000") + declare.File("/srv/b", "secretRef: empty") +
			declare.File("/srv/c", "secretRef: exposed") + declare.File("/srv/d", "template: template") + declare.File("/srv/readable", "secretRef: good"),
		Beside: map[string]string{"template": "{{ secrets.good }} {{ secrets.exposed }}"},
		Failed: scenario.Failures{"File[a]": {"missing"}, "File[b]": {"empty"}, "File[c]": {"exposed"}, "File[d]": {"exposed"}, "File[readable]": nil},
	}})
}

const temporaryPlaces = "/srv /tmp /var/tmp /dev/shm " + check.StateDir

func TestNoSecretInTracesOrTemporaryFiles(t *testing.T) {
	t.Parallel()
	script := scenario.Compile(t, secretWork, secretTemplate)
	// On the local system, the temporary folders hold whatever its users left there.
	testhost.DebianMatrix(t, func(t *testing.T, h *testhost.Host) {
		prepareSecretWork(h)
		// Temporary files are gone by the end, so look while they are synced and renamed.
		for _, tool := range []string{"sync", "mv"} {
			h.Wrap(tool, `/usr/bin/setpriv --reuid 4001 --regid 4001 --clear-groups /usr/bin/grep -rsl -f /run/wanted `+temporaryPlaces+` >>/run/seen
				exec "$real" "$@"`)
		}
		h.WriteFile("/run/wanted", secretValue, 0o644)
		for _, run := range []struct {
			args []string
			exit int
		}{{[]string{"plan", "--diff"}, check.ExitDrifted}, {[]string{"apply"}, check.ExitConverged}, {[]string{"observe"}, check.ExitConverged}} {
			command := h.ScriptCommand(script, run.args...)
			command.Args = append([]string{"sh", "-c", `umask 0; exec sh -x "$@"`, "sh"}, command.Args[1:]...)
			trace := h.Trace(command)
			check.Exit(t, trace.Result, run.exit)
			// A trace may show the digests that are compared.
			values := check.Secrets{secretValue, staleValue}
			values.NotIn(t, "sh -x "+run.args[0], trace.Stderr)
			secrets.NotIn(t, run.args[0], trace.Stdout)
			for _, program := range trace.Programs {
				values.NotIn(t, program.Args[0], strings.Join(append(program.Args, program.Env...), " "))
			}
		}
		secretResult.check(t, h)
		secrets.NotIn(t, check.LastRun, h.ReadFile(check.LastRun))
		if seen := h.ReadFile("/run/seen"); seen != "" {
			t.Errorf("another user could read the secret in:\n%s", seen)
		}
	})
}
