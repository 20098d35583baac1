package load

import (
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
