package importer

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"datum/compiler/load"
)

var accountLimit = load.Limit{Kind: "an account file", Mebibytes: 64}

type account struct {
	name, password, comment, home, shell string
	uid, gid                             int64
	// shadow is nil if the account has no row there.
	shadow []string
}

type group struct {
	name    string
	gid     int64
	members []string
	// isGuarded means that it has a password or administrators.
	isGuarded bool
}

// host is what the account files under a root say.
type host struct {
	files     load.Files
	accounts  []*account
	groups    []*group
	hasShadow bool
	// hasOwners is false for a copy in which everything belongs to whoever made it.
	hasOwners bool
	// hasDirectory means that another name service may add memberships.
	hasDirectory bool
	// groupsOf lists the groups whose members include a name.
	groupsOf map[string][]*group
	// inRefusedLine holds the members of the lines of etc/group that are left out.
	inRefusedLine map[string]bool
	groupByGID    map[int64]*group
	lowestID      map[string]int64
	// holders names who has been given an id, such as "uid 1000".
	holders map[string]string
	notes   []string
}

func readHost(root fs.FS) (*host, error) {
	links := rootsLinks{FS: root}
	if info, err := links.Stat("etc"); err == nil {
		links.root = ownerOf(info)
	}
	h := &host{
		files: load.Files{FS: links, WorkDir: "."}, hasOwners: links.root == 0, holders: map[string]string{},
		groupsOf: map[string][]*group{}, inRefusedLine: map[string]bool{}, groupByGID: map[int64]*group{},
	}
	if err := h.readAccounts(); err != nil {
		return nil, err
	}
	if err := h.readGroups(); err != nil {
		return nil, err
	}
	if !h.hasOwners {
		h.notef("the owners of key files are not checked, since this copy has lost them")
	}
	h.readIDRanges()
	h.readNameServices()
	h.noteOtherKeys()
	return h, nil
}

func (h *host) readAccounts() error {
	accounts, err := h.readTable(passwdFile)
	if err != nil {
		return err
	}
	shadows, err := h.readTable(shadowFile)
	if h.hasShadow = err == nil; !h.hasShadow {
		h.notef("passwords, locks and expiry dates are left out: %v", err)
	}
	shadowOf := shadows.byName()
	for _, row := range accounts.rows {
		h.accounts = append(h.accounts, &account{
			name: row[0], password: row[1], uid: number(row[2]), gid: number(row[3]),
			comment: row[4], home: row[5], shell: row[6], shadow: shadowOf[row[0]],
		})
	}
	return nil
}

func (h *host) readGroups() error {
	groups, err := h.readTable(groupFile)
	if err != nil {
		return err
	}
	gshadows, err := h.readTable(gshadowFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		h.notef("any passwords and administrators of groups are left out: %v", err)
	}
	gshadowOf := gshadows.byName()
	for _, row := range groups.rows {
		h.addGroup(row, gshadowOf[row[0]])
	}
	// On the host, the members of a repeated line count too.
	for _, row := range groups.refused {
		for _, member := range splitMembers(strings.Join(row[min(3, len(row)):], ",")) {
			h.inRefusedLine[member] = true
		}
	}
	return nil
}

func (h *host) addGroup(row, gshadow []string) {
	isPassword := func(field string) bool { return strings.Trim(field, "!*x") != "" }
	g := &group{name: row[0], gid: number(row[2]), members: splitMembers(row[3])}
	g.isGuarded = isPassword(row[1]) || gshadow != nil && (isPassword(gshadow[1]) || gshadow[2] != "")
	h.groups = append(h.groups, g)
	if h.groupByGID[g.gid] == nil {
		h.groupByGID[g.gid] = g
	}
	for _, member := range g.members {
		h.groupsOf[member] = append(h.groupsOf[member], g)
	}
}

// number reads a field that its table has checked. An empty one is -1.
func number(field string) int64 {
	if parsed, err := strconv.ParseInt(field, 10, 64); err == nil {
		return parsed
	}
	return -1
}

func (h *host) notef(format string, args ...any) {
	h.notes = append(h.notes, printable(fmt.Sprintf(format, args...)))
}

// read takes an absolute link to start at the root, as it would on the host.
func (h *host) read(file string, limit load.Limit) (string, error) {
	resolved, err := h.files.Resolve(file)
	var data []byte
	if err == nil {
		data, err = h.files.Read(resolved, limit)
	}
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", file, err)
	}
	return string(data), nil
}
