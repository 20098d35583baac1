package shell

import (
	"os/exec"
	"strings"
	"testing"
	"unicode"
)

// Any bytes but NUL, which only base64 carries, come back from a real shell.
func FuzzQuoting(f *testing.F) {
	for _, seed := range []string{"", "plain", `it's "$(echo no)" \c \0101 %s`, "-n\t*\r\n\n", "Zoë \xff\x01\x7f", "''\\"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ReplaceAll(text, "\x00", "")
		var script Printer
		script.WriteString("show() { printf %b \"$1\"; }\n")
		script.Line(Call("show", Escape(text)))
		if strings.ContainsFunc(script.String(), func(char rune) bool { return char > unicode.MaxASCII }) {
			t.Fatalf("not ASCII: %q", script.String())
		}
		shell := exec.CommandContext(t.Context(), "sh")
		shell.Stdin = &script
		if got, err := shell.Output(); err != nil || string(got) != text {
			t.Errorf("got %q (%v), want %q", got, err, text)
		}
	})
}
