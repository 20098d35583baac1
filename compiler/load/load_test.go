package load

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"datum/schema"
)

const clean = `datum: v1alpha1
type: User
name: zoe
desired:
  state: present
  uid: 2000
  groups: [a, b]
  home: /home/zoe
  comment: Zoë 1.10
  locked: false
`

func loadText(text string) (*Tree, []schema.Finding) {
	return Load(Options{Files: Files{FS: fstest.MapFS{"site/m.yaml": {Data: []byte(text)}}, WorkDir: "site"}, Paths: []string{"."}})
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	want, _ := loadText(clean)
	for name, text := range map[string]string{
		"byte-order mark":  "\ufeff" + clean,
		"UTF-16":           utf16,
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"empty documents":  "---\n# none\n---\n" + clean + "---\n...\n",
		"no final newline": strings.TrimSpace(clean),
		"other spellings":  strings.NewReplacer("false", "No", "/zoe", "//zoe/", "a, b", "b, a, b", "2000", `"2000"`).Replace(clean),
		"anchors and merge keys": `{datum: v1alpha1, type: User, name: &n zoe, desired: {
			<<: [{state: present, uid: 1}, {state: absent, groups: [a, b]}],
			uid: 2000, home: /home/zoe, comment: Zoë 1.10, locked: false}}`,
	} {
		got, findings := loadText(text)
		if len(findings) > 0 || len(got.Documents) != 1 {
			t.Errorf("%s: %d documents, findings %v", name, len(got.Documents), findings)
		} else if diff := cmp.Diff(want.Documents[0].Plain(), got.Documents[0].Plain()); diff != "" {
			t.Errorf("%s (-clean +variant):\n%s", name, diff)
		}
	}
}

func TestLimitsAreRefusedByName(t *testing.T) {
	bomb, deepAliases := "a0: &a0 [x, x]\n", "a0: &a0 [x]\n"
	for i := range 40 {
		bomb = fmt.Sprintf("%sa%d: &a%[2]d [*a%d, *a%[3]d]\n", bomb, i+1, i)
		deepAliases = fmt.Sprintf("%sa%d: &a%[2]d [*a%d]\n", deepAliases, i+1, i)
	}
	for _, test := range []struct{ text, want string }{
		{strings.Repeat("#", 64<<20+1), "larger than 64 MiB"},
		{strings.Repeat("[", 100_000), "more than 32 levels"},
		{strings.Repeat("- ", 40) + "x", "more than 32 levels"},
		{deepAliases, "more than 32 levels"},
		{"a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a, ", 65) + "]", "64 MiB of text"},
		{bomb, "a million nodes"},
		{"datum: &self [*self]", "inside its own anchor"},
	} {
		if _, findings := loadText(test.text); len(findings) == 0 || !strings.Contains(findings[0].Message, test.want) {
			t.Errorf("%.20q: got %.300v, want %q", test.text, fmt.Sprint(findings), test.want)
		}
	}
}
