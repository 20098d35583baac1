package importer

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"datum/compiler/load"
	"datum/schema"
)

const keysFile = ".ssh/authorized_keys"

// keysLimit is as much as the script reads before it takes a file to differ.
var keysLimit = load.Limit{Kind: "a file of keys", Mebibytes: 1}

// addKeys returns nil if there is no file of keys that it can read.
func (h *host) addKeys(d *draft, a *account, home string) *field {
	file := path.Join(home, keysFile)
	if _, err := h.files.Resolve(file + "2"); err == nil {
		d.notef("authorized_keys2 is left out: Datum manages only authorized_keys")
	}
	resolved, err := h.files.Resolve(file)
	if isMissing(err) {
		return nil
	}
	if err == nil && resolved != file {
		d.notef("authorizedKeys is left out: %s leads through a link", file)
		return nil
	}
	text, err := h.read(file, keysLimit)
	if err != nil {
		d.notef("authorizedKeys is left out: %v", err)
		return nil
	}
	keys, problems := keyLines(d, text)
	f := d.set("authorizedKeys", keys)
	for _, problem := range append(problems, h.accessProblems(file, a)...) {
		d.leaveOut(f, problem)
	}
	return f
}

// keyLines never quotes a line that is not a key.
func keyLines(d *draft, text string) (keys, problems []string) {
	keys = []string{}
	hasComments := false
	for i, line := range strings.Split(text, "\n") {
		line = strings.Trim(line, " \t\r")
		_, err := schema.ParseKey(line)
		switch {
		case line == "":
		case line[0] == '#' && !strings.Contains(line, "\x00"):
			hasComments = true
		case err != nil || line != strings.TrimSpace(line):
			problems = append(problems, fmt.Sprintf("line %d of its file is not a key that Datum can read, and would be removed", i+1))
		case textProblem(line) != "":
			problems = append(problems, fmt.Sprintf("line %d of its file %s", i+1, textProblem(line)))
		default:
			keys = append(keys, line)
		}
	}
	if len(keys)+len(problems) == 0 && text != "" {
		return keys, []string{"its file holds only comments or blank lines, and would be emptied"}
	}
	if hasComments {
		d.notef("the comment lines of its authorized_keys are left out: they stay until its keys are changed")
	}
	return keys, problems
}

func (h *host) accessProblems(keys string, a *account) (problems []string) {
	const advice = "; take away the # marks to have that mended"
	check := func(file string, mode fs.FileMode) {
		switch info, err := fs.Lstat(h.files.FS, file); {
		case err != nil:
			problems = append(problems, err.Error())
		case info.Mode()&^fs.ModeDir != mode:
			problems = append(problems, fmt.Sprintf("%s does not have mode %04o%s", file, mode, advice))
		case h.hasOwners && ownerOf(info) != a.uid:
			problems = append(problems, file+" does not belong to "+a.name+advice)
		}
	}
	check(path.Dir(keys), 0o700)
	check(keys, 0o600)
	return problems
}
