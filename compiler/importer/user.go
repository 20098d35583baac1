package importer

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"strings"
	"syscall"
	"time"

	"datum/schema"
)

// The columns of etc/shadow.
const (
	passwordColumn = 1
	changedColumn  = 2
	maxDaysColumn  = 4
	expiryColumn   = 7
)

func (h *host) user(a *account) *draft {
	d := newDraft("User", a.name)
	if !d.isLeftOut && h.hasShadow && a.password == "x" && a.shadow == nil {
		d.leaveOut(nil, "it has no sound row in etc/shadow; pwck can mend that")
	}
	if d.isLeftOut {
		return d
	}
	h.setID(d, "uid", a.uid)
	if h.isSystem("UID", a.uid) {
		d.set("system", true)
	}
	if primary := h.groupByGID[a.gid]; primary != nil {
		d.setText("primaryGroup", primary.name)
	} else {
		d.notef("primaryGroup is left out: no local group has gid %d", a.gid)
	}
	h.addGroups(d, a)
	addPath(d, "shell", a.shell)
	if a.comment != "" {
		d.setText("comment", a.comment)
	}
	addLogin(d, a)
	h.addHome(d, a)
	return d
}

// addPath keeps out a path that Datum would respell, and so change.
func addPath(d *draft, key, value string) *field {
	f := d.setText(key, value)
	if value == "" {
		d.leaveOut(f, "it is empty")
	} else if value != path.Clean(value) {
		d.leaveOut(f, "Datum would rewrite it as "+path.Clean(value))
	}
	return f
}

func (h *host) addHome(d *draft, a *account) {
	home := addPath(d, "home", cmp.Or(strings.TrimRight(a.home, "/"), a.home))
	if !path.IsAbs(a.home) {
		return
	}
	isPerson := !h.isSystem("UID", a.uid)
	folder, err := h.folder(a.home)
	if err != nil {
		if isPerson || !isMissing(err) {
			d.notef("createHome and any keys are left out: cannot read its home: %v", err)
		}
		return
	}
	keys := h.addKeys(d, a, folder)
	if keys != nil {
		d.makeDependent(keys, home)
	}
	if isPerson || keys != nil && a.uid != 0 {
		d.makeDependent(d.set("createHome", true), home)
	}
}

func (h *host) folder(home string) (string, error) {
	resolved, err := h.files.Resolve(home)
	if err != nil {
		return "", err
	}
	info, err := fs.Stat(h.files.FS, resolved)
	if err == nil && !info.IsDir() {
		err = syscall.ENOTDIR
	}
	return resolved, err
}

func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// addGroups falls back on memberOf where groups would remove a membership that is not named.
func (h *host) addGroups(d *draft, a *account) {
	names, memberOf := []string{}, map[string]bool{}
	isComplete := !h.hasDirectory && !h.inRefusedLine[a.name]
	if h.inRefusedLine[a.name] {
		d.notef("a membership is left out, with its line of etc/group")
	}
	for _, g := range h.groupsOf[a.name] {
		switch {
		case g.gid == a.gid:
		case schema.IsAccountName(g.name):
			names, memberOf[g.name] = append(names, g.name), true
		default:
			isComplete = false
			d.notef("its membership of %q is left out: Datum cannot name that group", g.name)
		}
	}
	if isComplete {
		d.set("groups", sortedSet(names))
	} else if len(memberOf) > 0 {
		d.set("memberOf", memberOf)
	}
}

func addLogin(d *draft, a *account) {
	if a.password == "" || a.password == "x" && a.shadow != nil && a.shadow[passwordColumn] == "" {
		d.notef("its password is EMPTY, so none is asked for; password: none closes that")
	}
	if a.password != "x" {
		d.notef("its password, lock and expiry date are left out: it does not use etc/shadow; pwconv changes that")
		return
	}
	if a.shadow == nil {
		return
	}
	password, expiry := a.shadow[passwordColumn], number(a.shadow[expiryColumn])
	hash := strings.TrimLeft(password, "!")
	hasHash, isMarked := strings.Trim(hash, "*") != "", hash != password
	if hasHash {
		d.notef("its password is left out: put the hash in a secret, and name that in passwordRef")
	}
	if maxDays := number(a.shadow[maxDaysColumn]); a.shadow[changedColumn] == "0" || maxDays >= 0 && maxDays < 99999 {
		d.notef("its password ageing is left out: Datum does not manage that")
	} else if !hasHash && hash != "" {
		d.set("password", "none")
	}
	if expiry == 1 && (isMarked || !hasHash && password != "") {
		d.set("locked", true)
		return
	}
	if isMarked && hasHash {
		d.notef("its lock is left out: it stops only the password, while locked: true stops SSH keys too")
	}
	if expiry == 0 || expiry == 1 {
		d.notef("its expiry on day %d is left out: Datum stops an account with locked: true, which marks the password too", expiry)
	} else if expiry > 0 {
		d.set("expires", time.Unix(0, 0).UTC().AddDate(0, 0, int(expiry)).Format(time.DateOnly))
	}
}
