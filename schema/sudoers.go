package schema

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// SudoNames is whom a sudoers file is about, as NAME, #UID, %GROUP or +NETGROUP.
// Whoever a list only leaves out is not among them.
type SudoNames struct {
	// Granted are those of its rules, and of the aliases that it leaves to other files.
	Granted []string
	// Configured are those of its Defaults lines.
	Configured []string
}

// HoldsSudoRules reports whether sudo is meant to read the file.
func (f *File) HoldsSudoRules() bool {
	return strings.HasPrefix(f.Path, "/etc/sudoers") || f.Validate == "sudoers"
}

var (
	sudoContinuation = regexp.MustCompile(`\\[ \t\r]*\n`)
	// An id, a comment, a quoted name, a word, or a sign. A comment ends with its line, whatever is last on it.
	sudoToken  = regexp.MustCompile(`\\\n|\n|%?:?#-?\d+|#.*|"(?:\\.|[^"\\\n])*"|(?:%:)?(?:\\.|[^\s,:=!()#"\\])+|\S`)
	sudoEscape = regexp.MustCompile(`\\(x[0-9A-Fa-f]{2}|.)`)
	// sudoOtherLine starts a line that has no list of users.
	sudoOtherLine = regexp.MustCompile(`^(@include|Defaults($|[@>])|(Host|Runas|Cmnd|Cmd)_Alias$)`)
	sudoAlias     = regexp.MustCompile(`^[A-Z][A-Z0-9_]*$`)
)

// sudoMember is one item of a list of users.
type sudoMember struct {
	name               string
	isAlias, isNegated bool
}

type sudoersFile struct {
	rules, defaults [][]sudoMember
	aliases         map[string][]sudoMember
	// resolved has the aliases that have been used.
	resolved map[string]map[string]bool
}

// ParseSudoers reads the lists of users. It leaves the judging of syntax to visudo.
func ParseSudoers(text string) SudoNames {
	file := sudoersFile{aliases: map[string][]sudoMember{}, resolved: map[string]map[string]bool{}}
	var line []string
	for _, token := range sudoToken.FindAllString(sudoContinuation.ReplaceAllString(text, "\\\n")+"\n\n", -1) {
		switch {
		case token == "\n":
			file.addLine(line)
			line = nil
		case token != "\\\n" && !isSudoComment(token):
			line = append(line, token)
		}
	}
	granted, configured := file.included(file.rules), file.included(file.defaults)
	granted = append(granted, file.included(file.unusedAliases())...)
	slices.Sort(granted)
	return SudoNames{Granted: slices.Compact(granted), Configured: configured}
}

func isSudoComment(token string) bool {
	id, startsSo := strings.CutPrefix(token, "#")
	if !startsSo {
		return false
	}
	_, err := strconv.ParseInt(id, 10, 64)
	return err != nil
}

func (f *sudoersFile) addLine(tokens []string) {
	switch {
	case len(tokens) < 2:
	case tokens[0] == "User_Alias":
		// Each definition follows one token: that word, or a colon.
		for len(tokens) > 3 && tokens[2] == "=" {
			name := tokens[1]
			f.aliases[name], tokens = readSudoList(tokens[3:])
		}
	case tokens[0] == "Defaults" && strings.HasPrefix(tokens[1], ":"):
		// ":#1000" is one token.
		members, _ := readSudoList(append(strings.Fields(tokens[1][1:]), tokens[2:]...))
		f.defaults = append(f.defaults, members)
	case !sudoOtherLine.MatchString(tokens[0]):
		members, _ := readSudoList(tokens)
		f.rules = append(f.rules, members)
	}
}

func readSudoList(tokens []string) (members []sudoMember, rest []string) {
	isNegated := false
	for i, token := range tokens {
		switch token {
		case "!":
			isNegated = !isNegated
		case ",":
			isNegated = false
		default:
			members = append(members, sudoMember{unquoteSudoName(token), sudoAlias.MatchString(token), isNegated})
			if rest = tokens[i+1:]; len(rest) == 0 || rest[0] != "," {
				return members, rest
			}
		}
	}
	return members, nil
}

func unquoteSudoName(token string) string {
	return sudoEscape.ReplaceAllStringFunc(strings.Trim(token, `"`), func(escape string) string {
		if char, err := strconv.ParseUint(escape[2:], 16, 8); err == nil {
			return string([]byte{byte(char)})
		}
		return escape[1:]
	})
}

// resolve says of each name in a list whether it is in or out. The last mention decides.
func (f *sudoersFile) resolve(members []sudoMember) map[string]bool {
	isIn := map[string]bool{}
	for _, member := range members {
		if !member.isAlias {
			isIn[member.name] = !member.isNegated
			continue
		}
		if _, isKnown := f.resolved[member.name]; !isKnown {
			f.resolved[member.name] = nil // An alias may name itself.
			f.resolved[member.name] = f.resolve(f.aliases[member.name])
		}
		for name, isInAlias := range f.resolved[member.name] {
			isIn[name] = isInAlias != member.isNegated
		}
	}
	return isIn
}

func (f *sudoersFile) included(lists [][]sudoMember) []string {
	names := map[string]bool{}
	for _, members := range lists {
		for name, isIn := range f.resolve(members) {
			if isIn {
				names[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}

func (f *sudoersFile) unusedAliases() (lists [][]sudoMember) {
	for name, members := range f.aliases {
		if _, isUsed := f.resolved[name]; !isUsed {
			lists = append(lists, members)
		}
	}
	return lists
}
