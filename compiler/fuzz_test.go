package compiler

import (
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"datum/compiler/load"
	"datum/schema"
)

func assembleFiles(files map[string]string) *Result {
	site := fstest.MapFS{}
	for name, text := range files {
		site["site/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	return Assemble(load.Options{Files: load.Files{FS: site, WorkDir: "site"}, Paths: []string{"."}})
}

// Any bytes give either findings that have a place, or a manifest.
func FuzzLoad(f *testing.F) {
	for _, seed := range []string{
		"{datum: v1alpha1, type: User, name: a, requires: ['Group[a]'], desired: {state: present, uid: 7, groups: [a], memberOf: {b: no}}}",
		"datum: v1alpha1\r\ntype: File\r\nname: &n a\r\nunmanage: [mode]\r\ndesired:\r\n  <<: {path: /a, mode: 0640}\r\n  content: *n\r\n",
		"{datum: v1alpha1, type: Directory, name: a, desired: {path: /a, reclaim: ['*'], owner: 0}}\n---\n{datum: v1alpha1, type: Symlink, name: b, desired: {path: /a/b, target: '{{ host }}'}}",
		"{datum: v1alpha1, type: Service, name: a, reloadOn: ['Sysctl[a.b]'], desired: {state: running, enabled: yes}}\n---\n{datum: v1alpha1, type: Sysctl, name: a.b, desired: {value: 1}}",
		"{datum: v1alpha1, type: Repository, name: a, desired: {url: 'file:/a', signingKey: key}}\n---\n{datum: v1alpha1, type: Package, name: a, desired: {state: present, source: a.deb}}",
		"{datum: v1alpha1, type: Fleet, name: a}\n---\n{datum: v1alpha1, type: Host, name: h}\n---\n{datum: v1alpha1, type: Layer, name: l, match: {has: [datum/host]}}\n---\n{datum: v1alpha1, type: File, name: a, desired: {path: '/{{ host }}', template: key}}",
		"\xff\xfe-\x00", `["\ud83d\ude00"]`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		result := assembleFiles(map[string]string{"m.yaml": text, "key": "{{ secrets.a }}", "a.deb": ""})
		for _, finding := range result.Findings {
			if finding.File == "" || finding.Line < 1 || finding.Column < 1 || finding.Message == "" {
				t.Errorf("a finding with no place or no words: %+v", finding)
			}
		}
		for _, host := range result.Hosts {
			manifest := Manifest(host)
			if got := len(manifest.Resources()); got != len(host.Resources) {
				t.Errorf("%d of %d resources were ordered", got, len(host.Resources))
			}
			for _, step := range manifest.Steps {
				if len(step.Desired.Entry()) == 0 && len(result.Findings) == 0 {
					t.Errorf("%s has an empty entry", step.Ref)
				}
			}
		}
	})
}

// A label's value arrives as it is, whatever it looks like, and so does the text around it.
func FuzzSubstitution(f *testing.F) {
	f.Add("before ", "value", " after")
	f.Add("{{ other }} {", "{{ host }} $1 {{ secrets.x }}", "}\x00\xff")
	f.Fuzz(func(t *testing.T, before, value, after string) {
		template := before + "{{ labels.x }}" + after
		if !utf8.ValidString(value) || len(schema.Placeholder.FindAllString(template, 2)) != 1 {
			return
		}
		result := assembleFiles(map[string]string{"template": template, "m.yaml": strings.Join([]string{
			"{datum: v1alpha1, type: Fleet, name: a}",
			"{datum: v1alpha1, type: Layer, name: a}",
			"{datum: v1alpha1, type: Host, name: h, labels: {x: " + strconv.QuoteToASCII(value) + "}}",
			"{datum: v1alpha1, type: File, name: a, desired: {path: /a, template: template}}",
		}, "\n---\n")})
		if len(result.Findings) > 0 {
			if !strings.Contains(result.Findings[0].Message, "control character") {
				t.Errorf("refused for another reason than a control character: %v", result.Findings)
			}
			return
		}
		content := result.Hosts[0].Resources[0].Desired.(schema.ContentHolder).Payload()
		if content.Text != before+value+after || content.Secrets() != nil {
			t.Errorf("got %q with the secrets %q", content.Text, content.Secrets())
		}
	})
}
