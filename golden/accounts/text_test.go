package accounts

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/testhost"
)

// anyText mixes what shells, awk, printf and JSON treat specially with any
// other character that a field may hold.
var anyText = rapid.Custom(func(t *rapid.T) string {
	special := rapid.SampledFrom([]string{
		"'", `"`, `\`, `\n`, `\047`, `\c`, " ", "  ", "$", "$HOME", "$(touch ran)", "`touch ran`", "${", "%s", "%", "*", "?", "[a]",
		"-", "--", "-e", "#", ";", "&", "|", "<", ">", "~", "!", "=", ",", "}", "0", "1e3", "é", "\u00a0", "\U0001F600",
	})
	other := rapid.RuneFrom(nil, unicode.L, unicode.M, unicode.N, unicode.P, unicode.S, unicode.Zs).
		Filter(func(r rune) bool { return r != ':' && r != '/' })
	pieces := rapid.SliceOfN(rapid.OneOf(special, rapid.StringOfN(other, 1, 3, -1)), 1, 12)
	return strings.Join(pieces.Draw(t, "pieces"), "")
})

func TestPropertyTextArrivesAsTyped(t *testing.T) {
	checkProperty(t, func(t *rapid.T, h *testhost.Host) {
		// Half of the users are created and half updated, from text just as odd.
		const users = 8
		manifest, want := "", facts{}
		for i := range users {
			name := fmt.Sprint("user", i)
			if i%2 == 0 {
				h.Must("useradd", "-g", "users", "--comment", anyText.Draw(t, "old comment"), name)
			}
			fields := facts{"comment": anyText.Draw(t, "comment"), "home": "/h" + anyText.Draw(t, "home"), "shell": "/s" + anyText.Draw(t, "shell")}
			manifest += declare.User(name, "primaryGroup: users", fmt.Sprintf("comment: %+q, home: %+q, shell: %+q", fields["comment"], fields["home"], fields["shell"]))
			want[name] = present
			want.set(name, fields)
		}
		script := testhost.Compile(t, manifest)
		if strings.ContainsFunc(string(script), func(r rune) bool { return r > unicode.MaxASCII }) {
			t.Errorf("the script is not ASCII")
		}

		before := readFacts(h)
		plan, apply := suite.PlanThenApply(t, h, script)
		check.Exit(t, apply, check.ExitConverged)
		checkFacts(t, h, before, want)
		check.Prediction(t, plan, apply)
		check.Settled(t, h, script, check.ExitConverged)
		for i := range users {
			name := fmt.Sprint("user", i)
			change := testhost.Change{Field: "comment", From: before[name+" comment"], To: want[name+" comment"], Correctable: true}
			got := apply.Report(t).Resource(t, "User["+name+"]").Changes
			if change.From != change.To && !slices.Contains(got, change) {
				t.Errorf("%+v is missing from %+v", change, got)
			}
		}
		if h.Exists("/ran") {
			t.Errorf("text was run as code")
		}
	})
}
