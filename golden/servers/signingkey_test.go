package servers

import (
	"encoding/hex"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"datum/golden/check"
	"datum/golden/disk"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

// gpgMakes runs commands where GnuPG is, beside the test keys, and returns what they print.
func gpgMakes(t *testing.T, commands string) string {
	h := testhost.New(t, testhost.Platform{System: testhost.BookwormBoot, Shell: testhost.Dash})
	for name, key := range sources(t).keys {
		h.WriteFile("/"+name, key, 0o644)
	}
	return h.Sh("cd /; gpg() { command gpg -q --batch --pinentry-mode loopback --passphrase '' \"$@\"; }\n" + commands)
}

type keyForm struct {
	text        string
	isRewritten bool
}

func keyForms(t *testing.T) map[string]keyForm {
	keys := sources(t).keys
	armored := keys["signer.asc"]
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(armored)
	check.NoError(t, err)
	const both = "gpg --import stranger.asc signer.asc; "
	return map[string]keyForm{
		"armored":            {armored, false},
		"binary":             {keys["signer.gpg"], false},
		"two binary keys":    {gpgMakes(t, both+"gpg --export"), false},
		"two keys":           {gpgMakes(t, both+"gpg --export --armor --comment ours"), false},
		"two blocks":         {keys["stranger.asc"] + armored, false},
		"text around":        {"pub rsa2048 signer\n\n" + armored + "The end.\n", false},
		"no last line end":   {strings.TrimSpace(armored), false},
		"CRLF":               {strings.ReplaceAll(armored, "\n", "\r\n"), true},
		"blocks on one line": {strings.TrimSpace(keys["stranger.asc"]) + armored, true},
		"byte-order mark":    {"\ufeff" + armored, true},
		"UTF-16":             {wide, true},
		"Latin-1 comment":    {strings.Replace(armored, "\n", "\nComment: Zo\xeb\n", 1), true},
		"indented":           {"<pre>" + strings.ReplaceAll(armored, "\n", "\n  ") + "</pre>", true},
		"no blank line":      {strings.Replace(armored, "\n\n", "\n", 1), true},
		"keybox":             {gpgMakes(t, "gpg --no-default-keyring --keyring /tmp/box.gpg --import stranger.asc signer.asc; cat /tmp/box.gpg"), true},
	}
}

func TestEveryFormOfASigningKeyWorks(t *testing.T) {
	forms := keyForms(t)
	eachManager(t, func(t *testing.T, m manager) {
		onEach(t, m.platforms[:2], func(t *testing.T, p testhost.Platform) {
			for name, form := range forms {
				t.Run(name, func(t *testing.T) {
					h := m.start(t, p)
					manifest := repository("vendor", m.signed, "signingKey: key", "unsigned: false") + installed("plinth")
					check.Exit(t, h.Script(scenario.Compile(t, manifest, map[string]string{"key": form.text})), check.ExitConverged)
					written := h.Sh("cat /etc/apt/keyrings/vendor.* /etc/pki/rpm-gpg/*-vendor 2>/dev/null || :")
					if (written != form.text) != form.isRewritten {
						t.Errorf("the host has %.200q", written)
					}
				})
			}
		})
	})
}

func TestWhatIsNoPublicKeyIsRefused(t *testing.T) {
	const generate = "gpg --quick-generate-key me ed25519 sign never; "
	keys := sources(t).keys
	armored, binary := keys["signer.asc"], keys["signer.gpg"]
	private, privateBinary := gpgMakes(t, generate+"gpg --export-secret-keys --armor"), gpgMakes(t, generate+"gpg --export-secret-keys")
	lines := strings.SplitAfter(armored, "\n")
	lines[len(lines)-6], lines[len(lines)-7] = lines[len(lines)-7], lines[len(lines)-6]
	for name, c := range map[string]struct{ text, says string }{
		"private":              {private, "private key"},
		"binary and private":   {privateBinary, "private key"},
		"private after public": {armored + private, "private key"},
		"both, in binary":      {binary + privateBinary, "private key"},
		"private, mislabelled": {strings.ReplaceAll(private, "PRIVATE", "PUBLIC"), "private key"},
		"a page":               {"<html>404</html>\n", "not an OpenPGP public key"},
		"a picture":            {"\x89PNG\r\n\x1a\n" + binary, "not an OpenPGP public key"},
		"a signature":          {gpgMakes(t, generate+"echo | gpg --detach-sign"), "not an OpenPGP public key"},
		"a fingerprint":        {hex.EncodeToString([]byte(binary[:20])), "not an OpenPGP public key"},
		"empty":                {"", "empty"},
		"cut short":            {armored[:400], "damaged"},
		"binary, cut short":    {binary[:len(binary)-9], "damaged"},
		"lines swapped":        {strings.Join(lines, ""), "damaged"},
		"an empty keybox":      {gpgMakes(t, "gpg --no-default-keyring --keyring /tmp/box.gpg -k; cat /tmp/box.gpg"), "keybox"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			disk.Write(t, dir, map[string]string{"m.yaml": apt.signedBy("key"), "key": c.text})
			printed, err := exec.Command(testhost.Datum(t), "validate", dir).CombinedOutput()
			if err == nil {
				t.Error("it is taken")
			}
			check.Contains(t, string(printed), "m.yaml:", "signingKey", c.says)
		})
	}
}
