package delivery

import (
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
)

func TestConfidentialContentStaysPrivate(t *testing.T) {
	source := func(state, url string) string {
		return declare.Resource("Repository", "r", state, declare.Text("url", url), "unsigned: true")
	}
	for manifest, isConfidential := range map[string]bool{
		declare.File("/etc/a", "sensitive: true", "content: hush"):           true,
		declare.File("/etc/a", "sensitive: true", "source: plain"):           true,
		declare.File("/etc/a", "sensitive: true", "template: plain"):         true,
		source("present", "https://me:hush@example.com/apt"):                 true,
		source("present", "https://hush@example.com"):                        true,
		source("present", "https://example.com/@team"):                       false,
		source("absent", "https://me:hush@example.com/apt"):                  false,
		declare.File("/etc/a", "template: gaps"):                             false,
		declare.File("/etc/a", "sensitive: true", "secretRef: a"):            false,
		declare.Absent("File", "/etc/a", "sensitive: true", "content: hush"): false,
	} {
		content := fleet(manifest, "web-1")
		content["fleet/all/plain"], content["fleet/all/gaps"] = "hush", "{{ secrets.a }}"
		d := newDesk(t, content)
		d.run(0, "sh", "-c", "touch old.sh old.tgz; chmod 644 old.*")
		for _, command := range []string{"compile -o old.sh", "compile --first-boot -o new.sh", "compile --all -o all", "bundle -o old.tgz"} {
			d.datum(0, append(strings.Fields(command), "fleet")...)
		}
		listing := d.run(0, "sh", "-c", "ls -l old.* new.sh all/*; tar -tvzf old.tgz | grep web-1").Stdout
		if private := strings.Count(listing, "-rw-------"); private != map[bool]int{true: 5}[isConfidential] {
			t.Errorf("%s gives\n%s", manifest, listing)
		}
		if !isConfidential {
			d.datum(0, "cloud-init", "fleet")
			continue
		}
		refused := d.datum(1, "cloud-init", "fleet")
		check.Contains(t, refused.Stderr, "fleet/all/all.yaml:", "secretRef")
		check.Secrets{"hush"}.NotIn(t, "the refusal", refused.String())
	}
}
