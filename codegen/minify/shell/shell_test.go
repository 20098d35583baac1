package shell_test

import (
	"strings"
	"testing"

	"datum/codegen/minify/shell"
)

func TestMinify(t *testing.T) {
	for name, c := range map[string]struct{ source, want string }{
		"unreached functions go": {
			"used() { :; }\nunused() { other; }\nother() { :; }\nused 1", `A(){ :;};A 1`,
		},
		"functions that text names keep their names": {
			`step() { :; }; check_a() { :; }; plan='"step"'; "check_$1"`, `step(){ :;};check_a(){ :;};e='"step"';"check_$1"`,
		},
		"a function with one plain call is inlined": {
			`{ f() { a; b; }; g() { return; }; h() { c "$1"; }; f; g; h; }`, `{ A(){ return;};B(){ c "$1";};a;b;A;B;}`,
		},
		"a new name hides no program": {"f() { A; }; f 1", `B(){ A;};B 1`},
		"variables are renamed wherever they stand": {
			`read -r one two; unset two; for item in $one; do one=$((two + (item))); done; echo "${one}x" one`,
			`read -r e t;unset t;for a in $e;do e=$((t+(a)));done;echo "${e}x" one`,
		},
		"variables that others know keep their names": {
			`proxy=1 get; shared=1 file=2 own=$e; export shared; trap 'rm "$file"' 0`,
			`proxy=1 get;shared=1 file=2 t=$e;export shared;trap 'rm "$file"' 0`,
		},
		"fixed tests are decided": {
			`f() { [ "$mode" = plan ] || a; [ -n "$serial" ] && b; [ -z "$serial" ] && [ -n "$1" ]; }; f 1`,
			`A(){ a;false;[ -n "$1" ];};A 1`,
		},
		"fixed branches are chosen": {
			`f() { if x; then a; elif [ "$mode" != apply ]; then b; else c; fi; case $mode in plan) d ;; apply) e || g ;; esac && h; }; f 1`,
			`A(){ if x;then a;else c;fi;{ e||g;}&&h;};A 1`,
		},
		"a variable is not fixed where it is set": {
			`f() { mode=$1; [ "$mode" = plan ]; }; f 1`, `A(){ e=$1;[ "$e" = plan ];};A 1`,
		},
		"a pattern is not decided": {
			`f() { case $mode in a*) b ;; esac; }; f 1`, `A(){ case $mode in a*)b;;esac;};A 1`,
		},
		"substitutions are on one line too": {"echo \"$(a\nb '\t')\" $( (c) )", "echo \"$(a;b '\t')\" $( (c))"},
		"spaces that matter stay": {
			"echo 2 >a 2>&1; ( (b) ); ! c | d; until e; do :; done <f", `echo 2 >a 2>&1;( (b));! c|d;until e;do :;done <f`,
		},
	} {
		got, err := shell.Minify(c.source, map[string]string{"mode": "apply", "serial": ""})
		if got != c.want+"\n" {
			t.Errorf("%s: %v\nwant %s\n got %s", name, err, c.want, got)
		}
	}
}

func TestUnknownSyntaxIsAnError(t *testing.T) {
	for _, source := range []string{`eval "$1"`, ". ./more", "sleep 1 &", "cat <<END\ntext\nEND\n"} {
		if _, err := shell.Minify(source, nil); err == nil || !strings.Contains(err.Error(), "cannot minify") {
			t.Errorf("%s: got %v", source, err)
		}
	}
}
