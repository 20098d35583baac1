package manual

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var notInAnchors = regexp.MustCompile(`[^\pL\pN _-]`)

// anchor names a heading as GitHub does.
func anchor(heading string) string {
	return strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}

func TestLinksResolve(t *testing.T) {
	eachPage(t, func(t *testing.T, p page) {
		for _, link := range p.links {
			if strings.Contains(link, "://") {
				continue
			}
			file, fragment, _ := strings.Cut(link, "#")
			target := p.name
			if file != "" {
				target = path.Join(path.Dir(p.name), file)
			}
			if _, err := os.Stat(path.Join(root, target)); err != nil {
				t.Errorf("%s: %s leads nowhere", p.name, link)
			} else if fragment != "" && !slices.ContainsFunc(readPage(t, target).headings, func(h string) bool { return anchor(h) == fragment }) {
				t.Errorf("%s: %s names no heading", p.name, link)
			}
		}
	})
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	listed := readPage(t, "README.md").links
	eachPage(t, func(t *testing.T, p page) {
		if p.name != "README.md" && !slices.Contains(listed, p.name) {
			t.Errorf("README.md has no link to %s", p.name)
		}
	})
}
