package adoption

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"datum/golden/check"
	"datum/golden/testhost"
)

func init() { check.RepeatableProperties(15) }

func oneOf(t *rapid.T, what string, choices ...string) string {
	return rapid.SampledFrom(choices).Draw(t, what)
}

func someOf(t *rapid.T, what, separator string, choices ...string) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(choices), 0, 4).Draw(t, what), separator)
}

func appendLine(h *testhost.Host, file string, fields ...string) {
	h.WriteFile(file, h.ReadFile(file)+strings.Join(fields, ":")+"\n", h.Stat(file).Mode.Perm())
}

var accountNames = []string{"ann", "ben", "cy", "Dee", "no", "e.f", "pc$", "null", "9lives", "zoë"}

func addAccount(t *rapid.T, h *testhost.Host, name string) {
	uid := oneOf(t, "uid", "2001", "2002", "2003", "02004", "2005", "900", "0", "65535", "4000000000")
	folder := "/home/" + oneOf(t, "folder", name, name, "shared", "a b")
	comment := someOf(t, "comment", "", "Ann", " ", ",", "#", "'", `"`, `\`, "é", "\xe9", "\t", "\u2028", "\u00a0", "😀", "{{ host }}", "{{ x }}", "- ", "0640", "~", "$(id)", hash)
	appendLine(h, "/etc/passwd", name, oneOf(t, "password field", "x", "x", "x", "x", "*", "", hash), uid,
		oneOf(t, "gid", "3001", "3002", "100", "0", "3999"), comment,
		oneOf(t, "home", folder, folder, folder+"/", "/"+folder, folder+"/.", "", "relative"),
		oneOf(t, "shell", "/bin/sh", "/usr/sbin/nologin", "", "sh", "/bin/sh\r", "/bin/sh/", "/bin/sh "))
	appendLine(h, "/etc/shadow", name, oneOf(t, "password", hash, "!"+hash, "!!"+hash, "*", "!*", "!", "!!", "", "*LK*"),
		oneOf(t, "changed", "20000", "", "0"), "0", oneOf(t, "most days", "99999", "", "90", "-1"), "7", "",
		oneOf(t, "expiry", "", "1", "25000", "0", "2", "01", "-1", "9999999", "soon"), "")
	if rapid.Bool().Draw(t, "is homeless") {
		return
	}
	keys := someOf(t, "keys", "\n", goodKey, goodKey+" é # x", `from="10.0.0.1",no-pty `+goodKey, " "+goodKey+"\r", "# old", "",
		goodKey+"\ttab", goodKey+" x\u00a0", goodKey+" {{ host }}", weakKey, "junk")
	h.WriteFile(folder+"/.ssh/authorized_keys", keys+oneOf(t, "end", "\n", ""), 0o600)
	h.Must("chown", "-R", "+"+oneOf(t, "owner", uid, uid, uid, "0"), folder)
	h.Must("chmod", oneOf(t, "mode", "700", "700", "700", "755", "2700"), folder+"/.ssh")
}

func TestAnyImportPlansNothingAndMissesNobody(t *testing.T) {
	t.Parallel()
	platform := testhost.Platforms()[0]
	testhost.New(t, platform) // A skip inside the property would count as a failure.
	rapid.Check(t, func(t *rapid.T) {
		h := testhost.New(t, platform)
		h.InstallDatum()
		names := rapid.SliceOfN(rapid.SampledFrom(accountNames), 3, 10).Draw(t, "names")
		for _, name := range names {
			addAccount(t, h, name)
		}
		for range rapid.IntRange(0, 5).Draw(t, "groups") {
			appendLine(h, "/etc/group", oneOf(t, "group", "devs", "ann", "on", "two words", "+"), oneOf(t, "password", "x", hash),
				oneOf(t, "gid", "3001", "3002", "3003", "0", ""), someOf(t, "members", oneOf(t, "comma", ",", ", ", ",,"), accountNames...))
		}
		imported, _ := importFaithfully(t, h, 0, "--root", "/", "--system")
		for _, name := range names {
			if !strings.Contains(strings.NewReplacer(`"`, "", "'", "").Replace(imported.Stdout), "type: User\nname: "+name+"\n") {
				check.Contains(t, imported.Stderr, fmt.Sprintf("User[%s]: it is left out", name))
			}
		}
	})
}
