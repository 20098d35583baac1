package importer

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"datum/schema"
)

func (h *host) user(a *account) *draft {
	d := &draft{typeName: "User", name: a.name}
	if h.hasShadow && a.password == "x" && a.shadow == nil {
		d.leaveOut(nil, "it has no row in etc/shadow; pwconv adds one")
		return d
	}
	d.setID("uid", a.uid)
	if h.isSystem("UID", a.uid) {
		d.set("system", true)
	}
	if primary := h.groupByGID[a.gid]; primary != nil {
		d.set("primaryGroup", primary.name)
	} else {
		d.notef("primaryGroup is left out: no local group has gid %s", a.gid)
	}
	h.addGroups(d, a)
	home := strings.TrimRight(a.home, "/")
	addPath(d, "home", cmp.Or(home, a.home))
	hasHome := h.isFolder(home)
	if hasHome && !h.isSystem("UID", a.uid) {
		d.set("createHome", true)
	}
	addPath(d, "shell", a.shell)
	if a.comment != "" {
		addComment(d, a.comment)
	}
	addLogin(d, a)
	if hasHome {
		h.addKeys(d, a, home)
	}
	return d
}

func addComment(d *draft, text string) {
	if f := d.set("comment", strings.ToValidUTF8(text, "\ufffd")); !utf8.ValidString(text) {
		d.leaveOut(f, "it is not UTF-8")
	}
}

// addPath keeps out a path that Datum would respell, and so change.
func addPath(d *draft, key, value string) {
	if f := d.set(key, value); value == "" {
		d.leaveOut(f, "it is empty")
	} else if value != path.Clean(value) {
		d.leaveOut(f, "Datum would rewrite it as "+path.Clean(value))
	}
}

func (h *host) isFolder(home string) bool {
	resolved, err := h.files.Resolve(home)
	if err != nil || !path.IsAbs(home) {
		return false
	}
	info, err := fs.Stat(h.files.FS, resolved)
	return err == nil && info.IsDir()
}

// addGroups falls back on memberOf where groups would remove a membership that cannot be named.
func (h *host) addGroups(d *draft, a *account) {
	names, memberOf := []string{}, map[string]bool{}
	for _, g := range h.groupsOf[a.name] {
		switch {
		case g.gid == a.gid:
		case schema.IsAccountName(g.name):
			names, memberOf[g.name] = append(names, g.name), true
		default:
			d.notef("its membership of %q is left out: Datum cannot name that group", g.name)
		}
	}
	if slices.ContainsFunc(h.groupsOf[a.name], func(g *group) bool { return g.gid != a.gid && !memberOf[g.name] }) {
		d.set("memberOf", memberOf)
	} else {
		d.set("groups", slices.Compact(slices.Sorted(slices.Values(names))))
	}
}

func addLogin(d *draft, a *account) {
	if a.password != "x" {
		d.notef("its password field is left out: it is not kept in etc/shadow")
	}
	if a.shadow == nil || a.password != "x" {
		return
	}
	password, expiry := a.shadow[1], a.shadow[7]
	hash := strings.TrimLeft(password, "!")
	hasNone, isMarked := password != "" && strings.Trim(hash, "*") == "", hash != "" && hash != password
	maxDays, err := strconv.Atoi(a.shadow[4])
	ages := a.shadow[2] == "0" || err == nil && maxDays >= 0 && maxDays < 99999
	switch {
	case password == "":
		d.notef("its password is EMPTY, so none is asked for; password: none closes that")
	case !hasNone:
		d.notef("its password is left out: put the hash in a secret, and name that in passwordRef")
	case hash != "" && !ages:
		d.set("password", "none")
	}
	if expiry == "1" && (isMarked || hasNone) {
		d.set("locked", true)
		return
	}
	if isMarked && !hasNone {
		d.notef("its lock is left out: it stops only the password, while locked: true stops SSH keys too")
	}
	if day, err := strconv.Atoi(expiry); err == nil && day >= 0 {
		d.set("expires", time.Unix(0, 0).UTC().AddDate(0, 0, day).Format(time.DateOnly))
	}
}
