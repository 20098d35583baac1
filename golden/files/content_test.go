package files

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

func TestContent(t *testing.T) {
	suite.Run(t, []testCase{awkwardText(), awkwardNames(), {
		Name: "each kind of content is created with the defaults",
		Manifest: declare.File("/srv/inline", newContent) + declare.File("/srv/unmanaged") +
			declare.File("/srv/copied", "source: input") + declare.File("/srv/filled", "template: input") +
			declare.File("/srv/private", newContent, "sensitive: true") + declare.File("/srv/bytes", "source: bytes"),
		Beside: map[string]string{"input": "{{ other }} $HOME\r\n", "bytes": everyByte()},
		Want: tree{
			"/srv/inline": file(0o644, root, newText), "/srv/unmanaged": file(0o644, root, ""),
			"/srv/copied": file(0o644, root, "{{ other }} $HOME\r\n"), "/srv/filled": file(0o644, root, "{{ other }} $HOME\r\n"),
			"/srv/private": file(0o600, root, newText), "/srv/bytes": file(0o644, root, everyByte()),
		},
	}, {
		Name:  "new content keeps an undeclared owner and mode, and any other name of the old file",
		Given: `put owned setuid emptied unended linked; chown 4000:4001 owned; chmod 640 owned; chmod 4755 setuid; ln linked other`,
		Manifest: declare.File("/srv/owned", newContent) + declare.File("/srv/setuid", newContent) + declare.File("/srv/linked", newContent) +
			declare.File("/srv/emptied", `content: ""`) + declare.File("/srv/unended", "content: old"),
		Want: tree{
			"/srv/owned": file(0o640, "4000:4001", newText), "/srv/setuid": file(0o4755, root, newText), "/srv/linked": file(0o644, root, newText),
			"/srv/emptied": file(0o644, root, ""), "/srv/unended": file(0o644, root, "old"),
		},
	}, {
		Name:    "only the first original is kept, and none of a sensitive file",
		Given:   `put twice once private same; chmod 600 private; chown 4000:4000 once`,
		Earlier: []string{declare.File("/srv/twice", "content: between")},
		Manifest: declare.File("/srv/twice", newContent) + declare.File("/srv/once", newContent) +
			declare.File("/srv/same", `content: "old\n"`) + declare.File("/srv/private", newContent, "sensitive: true"),
		Want: tree{
			"/srv/twice": file(0o644, root, newText), "/srv/once": file(0o644, alice, newText), "/srv/private": file(0o600, root, newText),
			check.StateDir:           folder(0o700, root),
			originals + "/srv/twice": file(0o644, root, oldText), originals + "/srv/once": file(0o644, alice, oldText),
			originals + "/srv/private": gone, originals + "/srv/same": gone,
		},
	}})
}

func everyByte() string {
	all := make([]byte, 256)
	for i := range all {
		all[i] = byte(i)
	}
	return string(all)
}

func awkwardText() testCase {
	c := testCase{Name: "text arrives exactly", Want: tree{}}
	for i, text := range []string{
		"no final newline", "\n", "\n\nblank lines\n\n\n", "-n", `\c \n \0101 \\ %s %b \`, "crlf\r\n\r",
		"'\"$(touch /ran) `touch /ran` ${x}\nEOF\n}\n", "Zoë \u202e 日本\n", "nul\x001 \x1f \x7f\t ", strings.Repeat("a long line ", 20000),
	} {
		name := fmt.Sprint("/srv/text", i)
		c.Manifest += declare.File(name, declare.Text("content", text))
		c.Want[name] = file(0o644, root, text)
	}
	return c
}

func awkwardNames() testCase {
	c := testCase{Name: "no name is read as code, a pattern or an option", Want: tree{}}
	for i, name := range []string{"-rf", "-", " a  b ", "*", `q'"\n\`, "$(touch ran)`id`", "Zoë", "a=b", "%s[", strings.Repeat("n", 255)} {
		dir := "/srv/" + name
		c.Manifest += declare.Resource("Directory", fmt.Sprint("d", i), "present", declare.Text("path", dir)) +
			declare.Resource("File", fmt.Sprint("f", i), "present", declare.Text("path", dir+"/"+name), newContent) +
			declare.Resource("Symlink", fmt.Sprint("l", i), "present", declare.Text("path", dir+"/link"), declare.Text("target", name))
		c.Want = c.Want.with(tree{dir: folder(0o755, root), dir + "/" + name: file(0o644, root, newText), dir + "/link": link(root, name)})
	}
	return c
}

func TestTheLargestFileArrivesExactly(t *testing.T) {
	t.Parallel()
	content := make([]byte, 16<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content) // it cannot fail
	script := scenario.Compile(t, declare.File("/srv/large", "source: large"), map[string]string{"large": string(content)})
	want := tree{"/srv/large": file(0o644, root, string(content))}
	testhost.Matrix(t, func(t *testing.T, h *testhost.Host) {
		check.Converges(t, h, script)
		want.check(t, h)
	})
}

func TestTextIsReadableInAnASCIIScript(t *testing.T) {
	t.Parallel()
	script := string(scenario.Compile(t,
		declare.File("/srv/motd", declare.Text("content", "Welcome to this host.\nAsk Zoë for access.\n"))+declare.File("/srv/bytes", "source: bytes"),
		map[string]string{"bytes": everyByte()}))
	check.Contains(t, script, "Welcome to this host.", " for access.")
	if odd := regexp.MustCompile(`[^\t\n -~]`).FindString(script); odd != "" {
		t.Errorf("the script holds %q", odd)
	}
}
