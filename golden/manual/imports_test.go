package manual

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"datum/golden/check"
)

var (
	folderRow = regexp.MustCompile("(?m)^\\| \\[`([\\w/]+)`\\]\\(\\.\\./[\\w/]+\\) \\|.*\\|(.*)\\|$")
	codeSpan  = regexp.MustCompile("`([^`]+)`")
)

// allowedImports reads the architecture page: for each folder, those that it may import.
func allowedImports(t *testing.T) map[string][]string {
	t.Helper()
	allowed := map[string][]string{}
	for _, row := range folderRow.FindAllStringSubmatch(readFile(t, "docs/architecture.md"), -1) {
		folder, imports := row[1], row[2]
		allowed[folder] = []string{folder}
		for _, span := range codeSpan.FindAllStringSubmatch(imports, -1) {
			allowed[folder] = append(allowed[folder], span[1])
		}
	}
	return allowed
}

// folderOf returns the folder of the table that holds a path, or "".
func folderOf(name string, allowed map[string][]string) string {
	for folder := range allowed {
		if strings.HasPrefix(name+"/", folder+"/") {
			return folder
		}
	}
	return ""
}

// goFiles lists the module's sources, tests and those for other systems included.
func goFiles(t *testing.T) (names []string) {
	t.Helper()
	check.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && name != "." && (entry.Name() == "testdata" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case path.Ext(name) == ".go":
			names = append(names, name)
		}
		return err
	}))
	return names
}

func TestImportsFollowTheArchitecturePage(t *testing.T) {
	allowed := allowedImports(t)
	for _, name := range goFiles(t) {
		folder := folderOf(name, allowed)
		if folder == "" {
			t.Errorf("docs/architecture.md has no row for %s", name)
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, readFile(t, name), parser.ImportsOnly)
		check.NoError(t, err)
		for _, spec := range file.Imports {
			imported, isOurs := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "datum/")
			if isOurs && !slices.Contains(allowed[folder], folderOf(imported, allowed)) {
				t.Errorf("%s imports %s, which docs/architecture.md does not allow for %s", name, imported, folder)
			}
		}
	}
}
