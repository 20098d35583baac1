package shell_test

import (
	"strings"
	"testing"

	"datum/codegen/minify/shell"
)

func TestMinify(t *testing.T) {
	for name, c := range map[string]struct{ source, want string }{
		"unreached functions go": {
			"used() { :; }\nunused() { other; }\nother() { :; }\nused", `A(){ :;};A`,
		},
		"functions that text names keep their names": {
			`step() { :; }; check_a() { :; }; plan='"step"'; "check_$1"`, `step(){ :;};check_a(){ :;};e='"step"';"check_$1"`,
		},
		"a new name hides no program": {"f() { A; }; f", `B(){ A;};B`},
		"variables are renamed wherever they stand": {
			`read -r one two; unset two; for item in $one; do one=$((two + (item))); done; echo "${one}x" one`,
			`read -r e t;unset t;for a in $e;do e=$((t+(a)));done;echo "${e}x" one`,
		},
		"variables that others know keep their names": {
			`proxy=1 get; shared=1 file=2 own=$e; export shared; trap 'rm "$file"' 0`,
			`proxy=1 get;shared=1 file=2 t=$e;export shared;trap 'rm "$file"' 0`,
		},
		"fixed tests are decided": {
			`f() { [ "$mode" = plan ] || a; [ -n "$serial" ] && b; [ -z "$serial" ] && [ -n "$1" ]; }; f`,
			`A(){ a;false;[ -n "$1" ];};A`,
		},
		"fixed branches are chosen": {
			`f() { if x; then a; elif [ "$mode" != apply ]; then b; else c; fi; case $mode in plan) d ;; apply) e || g ;; esac && h; }; f`,
			`A(){ if x;then a;else c;fi;{ e||g;}&&h;};A`,
		},
		"a variable is not fixed where it is set": {
			`f() { mode=$1; [ "$mode" = plan ]; }; f`, `A(){ e=$1;[ "$e" = plan ];};A`,
		},
		"a pattern is not decided": {
			`f() { case $mode in a*) b ;; esac; }; f`, `A(){ case $mode in a*)b;;esac;};A`,
		},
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
