package importer

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// layout describes one of the account files.
type layout struct {
	file  string
	width int
	// numbers are the columns that must match the pattern.
	numbers []int
	pattern *regexp.Regexp
}

var (
	idPattern   = regexp.MustCompile(`^0*[0-9]{1,10}$`)
	daysPattern = regexp.MustCompile(`^[0-9]{0,9}$`) // The C library passes over a row with -1.

	passwdFile  = layout{"etc/passwd", 7, []int{2, 3}, idPattern}
	groupFile   = layout{"etc/group", 4, []int{2}, idPattern}
	shadowFile  = layout{"etc/shadow", 9, []int{2, 3, 4, 5, 6, 7, 8}, daysPattern}
	gshadowFile = layout{file: "etc/gshadow", width: 4}
)

// blanks are what the C library skips before a line and before a member's name.
// It keeps a final carriage return or a byte-order mark as part of a field.
const blanks = " \t\r\v\f"

// table is an account file's lines, split into fields.
type table struct{ rows, refused [][]string }

// readTable never quotes more of a line than its name, since it may hold a hash.
func (h *host) readTable(l layout) (t table, _ error) {
	text, err := h.read(l.file, accountLimit)
	seen := map[string]bool{}
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimLeft(line, blanks); line == "" || line[0] == '#' {
			continue
		}
		row := strings.Split(line, ":")
		problem := l.normalize(row)
		switch {
		case line[0] == '+' || line[0] == '-':
			problem = "it refers to NIS"
			h.hasDirectory = h.hasDirectory || l.file == groupFile.file
		case seen[row[0]]:
			problem = fmt.Sprintf("it repeats the name %q", row[0])
		}
		// The host may make sense of a faulty line, and then a later one does not count.
		seen[row[0]] = true
		if problem == "" {
			t.rows = append(t.rows, row)
			continue
		}
		t.refused = append(t.refused, row)
		h.notef("%s:%d is left out: %s", l.file, i+1, problem)
	}
	return t, err
}

// normalize respells a row's numbers as getent does, or says what is wrong with it.
func (l layout) normalize(row []string) (problem string) {
	if len(row) != l.width {
		return fmt.Sprintf("it does not have %d fields", l.width)
	}
	for _, column := range l.numbers {
		number, err := strconv.ParseInt(row[column], 10, 64)
		if !l.pattern.MatchString(row[column]) || number > highestID {
			return fmt.Sprintf("its field %d is not a number in range", column+1)
		}
		if err == nil {
			row[column] = strconv.FormatInt(number, 10)
		}
	}
	return ""
}

func (t table) byName() map[string][]string {
	index := map[string][]string{}
	for _, row := range t.rows {
		index[row[0]] = row
	}
	return index
}

func splitMembers(list string) (names []string) {
	for name := range strings.SplitSeq(list, ",") {
		if name = strings.TrimLeft(name, blanks); name != "" {
			names = append(names, name)
		}
	}
	return names
}
