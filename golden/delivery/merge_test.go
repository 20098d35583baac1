package delivery

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"datum/golden/check"
	"datum/golden/testhost"
)

const (
	plainHeader = "#cloud-config\n"
	jinjaHeader = "## template: jinja\n" + plainHeader
)

// readAll prints each file as cloud-init renders and reads it.
const readAll = `
import json, sys, yaml
from cloudinit import templater
def read(name):
    text = open(name, encoding="utf-8-sig").read()
    if text.startswith("## template"):
        text = templater.render_string(text, {"name": "web", "yes": True})
    assert text.lstrip().startswith("#cloud-config\n"), text
    return yaml.safe_load(text) or {}
print(json.dumps([read(name) for name in sys.argv[1:]], default=repr))
`

var mergeable = map[string]string{
	"empty":              plainHeader,
	"empty map":          plainHeader + "{}",
	"no lists":           plainHeader + "# note\nssh_pwauth: no\nmode: 0640\ntime: 12:30\n",
	"both lists":         plainHeader + "runcmd:\n- a\n# about files\nwrite_files:\n    -   path: /a\n        content: |+\n          x\n\npackages: [b]\n",
	"blank lists":        plainHeader + "runcmd:\n  # - a\nwrite_files: ~\n",
	"flow lists":         plainHeader + "runcmd: [a, [b, 0640, no], 'c: d']\nwrite_files: []\nssh_pwauth: no\nmode: 0640\ntime: 12:30\nx: 'no'\ny: |\n  Zoë\n",
	"json":               plainHeader + `{"runcmd": ["a"], "users": [{"name": "Zoë"}], "t": "yes"}`,
	"markers":            plainHeader + "---\n  runcmd:\n    - a\n...\n",
	"windows":            "\ufeff#cloud-config\r\nruncmd:\r\n  - a\r\n",
	"anchors":            plainHeader + "a: &x [b]\nruncmd:\n  - *x\n  - |\n    runcmd:\n    - {{ c }} {% if\n",
	"expressions":        jinjaHeader + "hostname: {{ name }}-1\nruncmd: [\"echo {{ name }}\", {{ name }}]\n",
	"conditional entry":  jinjaHeader + "{% set a = 1 %}\nruncmd:\n{% for i in [1, 2] %}\n  - echo {{ i }}\n{% endfor %}\n{% if not yes %}\n  - b\n{% endif -%}\n",
	"conditional keys":   jinjaHeader + "runcmd:\n  - a\n{# why\n#}\n{% if yes %}\nb: 1\n{% else %}\nb: 2\n{% endif %}\n",
	"trimmed end":        jinjaHeader + "runcmd:\n  - echo {% if yes %}a{% endif -%}\n",
	"trimmed expression": jinjaHeader + "runcmd:\n  - echo {{ name -}}\n",
	"trimmed start":      jinjaHeader + "runcmd:\n{% if yes %}\n  - a\n{% endif %}\n{%- if yes %}\nb: 1\n{% endif %}\n",
	"kept line ends":     jinjaHeader + "runcmd:\n  - |+\n    a\nb: 1\n",
	"folded text":        plainHeader + "runcmd: [a]\nb: >\n  one\n    two\n  three\n\n  four\nc: |+\n  x\n\nd: |2\n    x\n  y\n",
	"flow values":        plainHeader + "runcmd: [[sleep, 1:30], [a, ~]]\nusers: [{name: a, sudo: }, {b}]\nc: !!binary aGk=\nd: {e: 2001-01-01, f: 1:30}\n",
	"carriage returns":   plainHeader + "a: 1\rb: 1\nruncmd:\n- a\nc: 1\nd: 1\n",
	"own merge_how":      plainHeader + "merge_how:\n- {name: list, settings: [prepend]}\n- {name: dict, settings: [recurse_list]}\n",
	"own merge_type":     plainHeader + "merge_type: dict(replace)\n",
	"raw":                jinjaHeader + "runcmd:\n  - {% raw %}echo ${#x} '{{.Name}}'{% endraw %} b\n",
}

func TestMergeLosesNothing(t *testing.T) {
	h := testhost.New(t, testhost.BootPlatforms()[0])
	for name, own := range mergeable {
		t.Run(name, func(t *testing.T) {
			h.WriteFile("/own", own, 0o644)
			h.WriteFile("/plain", userData(t, "web-1", zoe, own), 0o644)
			h.WriteFile("/unzipped", gunzip(t, userData(t, "web-1", zoe, own, "--gzip")), 0o644)
			result := h.Run(testhost.Command{Args: []string{"python3", "-c", readAll, "/own", "/plain", "/unzipped"}})
			check.Exit(t, result, 0)
			var configs []map[string]any
			check.NoError(t, json.Unmarshal([]byte(result.Stdout), &configs))
			want := configs[0]
			takeLast(want, "runcmd", 0)
			takeLast(want, "write_files", 0)
			for _, got := range configs[1:] {
				check.Contains(t, takeLast(got, "runcmd", 1), "datum.sh --force")
				check.Contains(t, takeLast(got, "write_files", 2), "instance/datum.sh", "per-boot/datum")
				if want["merge_how"] == nil && want["merge_type"] == nil {
					check.Contains(t, got["merge_how"].(string), "list(append)")
					delete(got, "merge_how")
				}
				if diff := cmp.Diff(want, got); diff != "" {
					t.Error(diff)
				}
			}
		})
	}
}

// takeLast cuts entries off a list, which then stands in the config even if it is empty.
func takeLast(config map[string]any, key string, count int) string {
	list, _ := config[key].([]any)
	kept := max(0, len(list)-count)
	config[key] = append([]any{}, list[:kept]...)
	taken, _ := json.Marshal(list[kept:])
	return string(taken)
}

func TestMergeKeepsCommentsAndHeaders(t *testing.T) {
	for _, own := range []string{jinjaHeader + "# why\nruncmd:\n- a # note\n", plainHeader + "# why\nruncmd: [a] # note\n"} {
		got := userData(t, "web-1", zoe, own)
		check.Contains(t, got, "# why\n", "# note\n")
		if header, _, _ := strings.Cut(own, "# why"); !strings.HasPrefix(got, header) || strings.Count(got, plainHeader) != 1 {
			t.Errorf("the start became %.100q", got)
		}
	}
}

func TestMergeRefusesWhatItCannotKeep(t *testing.T) {
	for own, says := range map[string]string{
		"#!/bin/sh\n":                                                            "not a cloud-config",
		"#cloud-config-archive\n":                                                "not a cloud-config",
		plainHeader + "a: [\n":                                                   "own.yaml",
		plainHeader + "- a\n":                                                    "map of settings",
		plainHeader + "a: 1\n---\nb: 2\n":                                        "one YAML document",
		plainHeader + "runcmd: a\n":                                              "line 2: runcmd must be a list",
		plainHeader + "runcmd: []\nruncmd: []\n":                                 "given twice",
		plainHeader + "runcmd: &a [b]\nbootcmd: *a\n":                            "anchor",
		plainHeader + "a: \"x\u2028y\"\n":                                        "line separator",
		plainHeader + "runcmd:\n- \"a\n#b\"\nc: 1\n":                             "where runcmd ends",
		plainHeader + "<<: {runcmd: [a]}\n":                                      "merge key",
		jinjaHeader + "{% if a %}\nruncmd:\n- b\n{% endif %}\n":                  "outside Jinja's blocks",
		jinjaHeader + "runcmd:\n{% if a %}\n- b\nc: d\n{% endif %}\n":            "outside Jinja's blocks",
		jinjaHeader + "runcmd: [{% if a %}b{% endif %}]\n":                       "before each entry",
		plainHeader + "write_files:\n- path: /var/lib/cloud/instance/datum.sh\n": "already",
	} {
		d := newDesk(t, files{"m.yaml": zoe, "own.yaml": own})
		check.Contains(t, d.datum(1, "cloud-init", "m.yaml", "--with", "own.yaml").Stderr, says)
	}
	check.Contains(t, newDesk(t, files{"m.yaml": zoe}).datum(1, "cloud-init", "--with", "").Stderr, "cannot read --with")
}
