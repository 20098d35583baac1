// Package importer writes manifests for the accounts, groups and keys that a
// host already has. Applying them to that host changes nothing, so whatever
// would cause a change is left out, and named.
package importer

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"datum/schema"
)

// Options says which accounts to import. By default it is the people.
type Options struct {
	Users []string
	// System adds the system accounts and groups.
	System bool
}

// Import returns the manifests, and the notes that also stand in them as
// comments. Neither holds a password hash or a control character.
func Import(ctx context.Context, root fs.FS, options Options) (manifests []byte, notes []string, _ error) {
	h, err := readHost(root)
	if err != nil {
		return nil, nil, err
	}
	accounts, err := h.pickAccounts(options)
	if err != nil {
		return nil, nil, err
	}
	drafts := h.groupDrafts(accounts, options)
	for _, a := range accounts {
		drafts = append(drafts, h.user(a))
	}
	var text strings.Builder
	for _, note := range h.notes {
		text.WriteString("# " + note + "\n")
	}
	body, err := settle(ctx, drafts)
	for _, d := range drafts {
		h.notes = append(h.notes, d.notes...)
	}
	return []byte(text.String() + body), h.notes, err
}

func (h *host) pickAccounts(options Options) (picked []*account, _ error) {
	var names, passedOver []string
	for _, a := range h.accounts {
		names = append(names, a.name)
		switch {
		case len(options.Users) > 0 && !slices.Contains(options.Users, a.name):
		case len(options.Users) > 0 || options.System || !h.isSystem("UID", a.uid):
			picked = append(picked, a)
		default:
			passedOver = append(passedOver, a.name)
		}
	}
	for _, name := range options.Users {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("etc/passwd has no sound line for %q; %s", name, printable(schema.Suggest(name, names)))
		}
	}
	if len(passedOver) > 0 {
		h.notef("these system accounts are left out, unless you give --system or --user: %s", strings.Join(passedOver, ", "))
	}
	return picked, nil
}

// groupDrafts leaves the system's groups undeclared, since their gids differ from host to host.
func (h *host) groupDrafts(accounts []*account, options Options) (drafts []*draft) {
	isUsed := map[*group]bool{}
	for _, a := range accounts {
		isUsed[h.groupByGID[a.gid]] = true
		for _, g := range h.groupsOf[a.name] {
			isUsed[g] = true
		}
	}
	isLocal := map[string]bool{}
	for _, a := range h.accounts {
		isLocal[a.name] = true
	}
	var passedOver []string
	for _, g := range h.groups {
		isSystem := h.isSystem("GID", g.gid)
		isOwn := slices.Contains(options.Users, g.name)
		switch {
		case len(options.Users) > 0 && !isUsed[g]:
		case isSystem && !options.System && !isOwn:
			passedOver = append(passedOver, g.name)
		default:
			drafts = append(drafts, h.group(g, isLocal))
		}
	}
	if len(passedOver) > 0 {
		h.notef("these system groups are left out, unless you give --system: %s", strings.Join(passedOver, ", "))
	}
	return drafts
}

func (h *host) group(g *group, isLocal map[string]bool) *draft {
	d := newDraft("Group", g.name)
	h.setID(d, "gid", g.gid)
	if h.isSystem("GID", g.gid) {
		d.set("system", true)
	}
	if g.isGuarded {
		d.notef("its password and administrators are left out: Datum does not manage them")
	}
	if strangers := slices.DeleteFunc(slices.Clone(g.members), func(name string) bool { return isLocal[name] }); len(strangers) > 0 {
		d.notef("these members are left out, since they are not local accounts: %s", strings.Join(strangers, ", "))
	}
	return d
}

// setID gives a shared id to its first holder, whose name the host shows for it.
// Left to the built-in rules, the alphabet would choose, and root could lose its own.
func (h *host) setID(d *draft, key string, id int64) {
	f, claim := d.set(key, id), fmt.Sprint(key, " ", id)
	switch holder, isHeld := h.holders[claim]; {
	case d.isLeftOut:
	case id == 0 && d.name != "root":
		d.leaveOut(f, claim+" makes this a second root [root-equivalent]")
	case isHeld:
		d.leaveOut(f, claim+" belongs to "+holder+" too [duplicate-id]")
	default:
		h.holders[claim] = d.name
	}
}
