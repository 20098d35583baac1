package importer

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"datum/compiler/report"
)

// FuzzImport holds that any bytes in the files give manifests that compile,
// which Import checks itself, and nothing that is unsafe to show.
func FuzzImport(f *testing.F) {
	const (
		hash = "$6$salt$0123456789abcdef"
		key  = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIDtqJ7zOtqQtYqOo0CpvDXNlMhV3HeJDpjrASKGLWdop"
	)
	f.Add("a:x:1000:1000:A:/home/a:/bin/sh\n", "a:x:1000:\nb:x:5:a\n", "20000:0:99999:7::25000:", "no-pty "+key+" a\n")
	f.Add("a:x:0:0:\u2028:/home/a/:\r\nroot:x:0:0::/home/a:/bin/sh\n+::::::\n", "root:x:0:a, b\nroot:x:1:a\n", "0:::::1:", "# old\n\x00")
	f.Add("a:x:1:1:{{ host }}:/home//a:sh\n\xff:x:2:2:"+hash+":/:/\n", "a b:"+hash+":1:a\n", ":::::999999999:", key+" \xe9\n"+hash)
	f.Fuzz(func(t *testing.T, passwd, group, ageing, keys string) {
		root := fstest.MapFS{
			"etc/passwd":                  {Data: []byte(passwd)},
			"etc/group":                   {Data: []byte(group)},
			"etc/shadow":                  {Data: []byte("a:!" + hash + ":" + ageing + "\n")},
			"home/a/.ssh":                 {Mode: fs.ModeDir | 0o700},
			"home/a/.ssh/authorized_keys": {Data: []byte(keys), Mode: 0o600},
		}
		manifests, notes, err := Import(t.Context(), root, Options{System: true})
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range append(notes, strings.Split(string(manifests), "\n")...) {
			if strings.Contains(line, hash) || !utf8.ValidString(line) || report.Visible(line) != line {
				t.Errorf("unsafe to show: %q", line)
			}
		}
	})
}
