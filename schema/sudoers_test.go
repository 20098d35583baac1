package schema

import (
	"slices"
	"strings"
	"testing"
)

func TestWhomSudoersNames(t *testing.T) {
	for text, want := range map[string]string{
		"%ops, bob ALL=ALL":                             "%ops bob",
		"  +net ,\\\n\tann\\ \n,bob\tweb,db = ALL":      "+net ann bob",
		`"bob", %domain\ users, \x61nn, %:ad ALL=ALL`:   "%:ad %domain users ann bob",
		"#2001, %#30 ALL=ALL\n# bob\n#include bob":      "#2001 %#30",
		"# gone \\\nbob ALL=ALL # , ann":                "bob",
		"ann ALL=(bob) /bin/a, \\\n bob":                "ann",
		"%ops, !bob, ! ! ann, cy, !cy ALL=ALL":          "%ops ann",
		"User_Alias A=ann:B = %ops,bob":                 "%ops ann bob",
		"User_Alias OUT = bob, !ann\nALL, !OUT ALL=ALL": "ann",
		"User_Alias A = A, B : B = bob\nA ALL=ALL":      "bob",
		"Defaults:bob,ann !lecture\nDefaults:#7 a":      "#7 ann bob",
		"Runas_Alias R = bob\nDefaults>bob a\nDefaults@bob a\nDefaults env_reset\nDefaults!/bin/a b\n@include bob": "",
	} {
		names := ParseSudoers(text)
		if got := strings.Join(slices.Concat(names.Granted, names.Configured), " "); got != want {
			t.Errorf("%q names %q, want %q", text, got, want)
		}
	}
}
