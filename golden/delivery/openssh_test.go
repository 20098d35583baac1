package delivery

import (
	"testing"

	"datum/golden/check"
	"datum/golden/testhost"
)

func TestSignaturesUnderOlderOpenSSH(t *testing.T) {
	bundles, signers := release(t)
	for _, system := range []testhost.System{testhost.Bullseye, testhost.Trixie} {
		t.Run(string(system), func(t *testing.T) {
			h := testhost.New(t, testhost.Platform{System: system, Shell: testhost.Dash})
			// As OpenSSH 8.7 does.
			h.Wrap("ssh-keygen", `case "$*" in *find-principals*) exit 139 ;; esac; exec "$real" "$@"`)
			h.WriteFile(signersFile, signers, 0o644)
			carryIn(h, bundles["good"])
			check.Exit(t, h.Run(inBundle("sh run.sh plan")), check.ExitDrifted)
			carryIn(h, bundles["foreign"])
			check.Contains(t, h.Run(inBundle("sh run.sh plan")).Stderr, "signer is not in")
		})
	}
}

func TestACertifiedKeyMaySign(t *testing.T) {
	w := workstation(t)
	w.Sh(`for key in authority ann; do ssh-keygen -q -t ed25519 -N '' -f $key; done
		ssh-keygen -q -s authority -I ann -n ann@example.com ann.pub
		datum bundle docs/examples/fleet --sign ann-cert.pub -o - | tar -xz`)
	for names, wantExit := range map[string]int{"ann@example.com": check.ExitDrifted, "*@example.com": check.ExitDrifted, "*@example.org": check.ExitFailed} {
		w.WriteFile(signersFile, names+" cert-authority "+w.ReadFile("/authority.pub"), 0o644)
		check.Exit(t, w.Run(shell("sh datum-bundle/run.sh --host web-1 plan")), wantExit)
	}
}
