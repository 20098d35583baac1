package importer

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"datum/compiler/load"
)

type account struct {
	name, password, uid, gid, comment, home, shell string
	// shadow is nil if the account has no row there.
	shadow []string
}

type group struct {
	name, gid string
	members   []string
	// isGuarded means that it has a password or administrators.
	isGuarded bool
}

// host is what the account files under a root say.
type host struct {
	files     load.Files
	accounts  []*account
	groups    []*group
	hasShadow bool
	// groupsOf lists the groups whose members include a name.
	groupsOf   map[string][]*group
	groupByGID map[string]*group
	settings   map[string]string
	notes      []string
}

func readHost(root fs.FS) (*host, error) {
	h := &host{files: load.Files{FS: root, WorkDir: "."}, groupsOf: map[string][]*group{}, groupByGID: map[string]*group{}}
	accounts, accountsError := h.table("etc/passwd", 7)
	groups, groupsError := h.table("etc/group", 4)
	if err := errors.Join(accountsError, groupsError); err != nil {
		return nil, err
	}
	shadows, err := h.table("etc/shadow", 9)
	if h.hasShadow = err == nil; !h.hasShadow {
		h.notef("passwords, locks and expiry dates are left out: %v", err)
	}
	gshadows, _ := h.table("etc/gshadow", 4)
	shadowOf, gshadowOf := byName(shadows), byName(gshadows)
	for _, row := range accounts {
		h.accounts = append(h.accounts, &account{row[0], row[1], row[2], row[3], row[4], row[5], row[6], shadowOf[row[0]]})
	}
	for _, row := range groups {
		h.addGroup(row, gshadowOf[row[0]])
	}
	h.readSettings()
	return h, nil
}

func (h *host) addGroup(row, gshadow []string) {
	g := &group{name: row[0], gid: row[2], members: strings.FieldsFunc(row[3], func(char rune) bool { return char == ',' })}
	g.isGuarded = gshadow != nil && (strings.Trim(gshadow[1], "!*") != "" || gshadow[2] != "")
	h.groups = append(h.groups, g)
	if h.groupByGID[g.gid] == nil {
		h.groupByGID[g.gid] = g
	}
	for _, member := range g.members {
		h.groupsOf[member] = append(h.groupsOf[member], g)
	}
}

func (h *host) notef(format string, args ...any) {
	h.notes = append(h.notes, fmt.Sprintf(format, args...))
}

// read takes an absolute link to start at the root, as it would on the host.
func (h *host) read(file string) (string, error) {
	resolved, err := h.files.Resolve(file)
	var data []byte
	if err == nil {
		data, err = h.files.Read(resolved, load.Limit{Kind: "an account file", Mebibytes: 64})
	}
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", file, err)
	}
	return string(data), nil
}

// table never quotes a line, which may hold a hash.
func (h *host) table(file string, width int) (rows [][]string, _ error) {
	text, err := h.read(file)
	seen := map[string]bool{}
	for i, line := range strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n") {
		row := strings.Split(strings.TrimSuffix(line, "\r"), ":")
		switch {
		case strings.TrimSpace(line) == "" || strings.HasPrefix(line, "#"):
		case len(row) != width:
			h.notef("%s:%d is left out: it does not have %d fields", file, i+1, width)
		case seen[row[0]]:
			h.notef("%s:%d is left out: it repeats an earlier name", file, i+1)
		default:
			seen[row[0]], rows = true, append(rows, row)
		}
	}
	return rows, err
}

func byName(rows [][]string) map[string][]string {
	index := map[string][]string{}
	for _, row := range rows {
		index[row[0]] = row
	}
	return index
}

func (h *host) readSettings() {
	h.settings = map[string]string{}
	text, _ := h.read("etc/login.defs")
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 1 {
			h.settings[words[0]] = words[1]
		}
	}
}

// isSystem takes "UID" or "GID". Ids above the range, but for nobody's, are people's.
func (h *host) isSystem(kind, id string) bool {
	lowest, err := strconv.Atoi(h.settings[kind+"_MIN"])
	if err != nil {
		lowest = 1000
	}
	number, err := strconv.Atoi(id)
	return err == nil && (number < lowest || slices.Contains([]string{"65534", "4294967294"}, id))
}
