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

	"datum/compiler"
	"datum/compiler/load"
	"datum/schema"
)

// Options says which accounts to import. By default it is the people.
type Options struct {
	Users []string
	// System adds the system accounts and groups.
	System bool
}

// Import returns the manifests, and the notes that also stand in them as comments.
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
		text.WriteString(comment(note) + "\n")
	}
	body, err := settle(ctx, drafts)
	for _, d := range drafts {
		for _, note := range d.notes {
			h.notef("%s: %s", d.ref(), note)
		}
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
			return nil, fmt.Errorf("etc/passwd has no user %q; %s", name, schema.Suggest(name, names))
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
	for _, g := range h.groups {
		isSystem := h.isSystem("GID", g.gid)
		isOwn := slices.Contains(options.Users, g.name)
		if len(options.Users) > 0 && !isUsed[g] || isSystem && !options.System && !isOwn {
			continue
		}
		d := &draft{typeName: "Group", name: g.name}
		d.setID("gid", g.gid)
		if isSystem {
			d.set("system", true)
		}
		if g.isGuarded {
			d.notef("its password and administrators are left out: Datum does not manage them")
		}
		if strangers := slices.DeleteFunc(slices.Clone(g.members), func(name string) bool { return isLocal[name] }); len(strangers) > 0 {
			d.notef("these members are left out, since they are not local accounts: %s", strings.Join(strangers, ", "))
		}
		drafts = append(drafts, d)
	}
	return drafts
}

// settle compiles the drafts, and leaves out what is refused until nothing is.
// So the schemas and the built-in rules decide what can be expressed.
func settle(ctx context.Context, drafts []*draft) (string, error) {
	for {
		var lines []line
		var text strings.Builder
		for _, d := range drafts {
			for _, l := range d.lines() {
				lines = append(lines, l)
				text.WriteString(l.text + "\n")
			}
		}
		if !slices.ContainsFunc(drafts, func(d *draft) bool { return !d.isLeftOut }) {
			return text.String(), nil
		}
		files := load.Files{FS: noFiles{}, WorkDir: ".", Stdin: strings.NewReader(text.String())}
		result, err := compiler.Compile(ctx, compiler.Options{Options: load.Options{Files: files, Paths: []string{load.Stdin}}})
		if err != nil || !schema.HasErrors(result.Findings) {
			return text.String(), err
		}
		if !leaveOutRefused(result.Findings, lines) {
			return "", fmt.Errorf("the accounts cannot be expressed: %s", result.Findings[0].Message)
		}
	}
}

func leaveOutRefused(findings []schema.Finding, lines []line) (hasChanged bool) {
	for _, finding := range findings {
		at := lines[min(finding.Line, len(lines))-1]
		if finding.Severity == schema.Error && !at.draft.isLeftOut && (at.field == nil || !at.field.isLeftOut) {
			at.draft.leaveOut(at.field, fmt.Sprintf("%s [%s]", finding.Message, finding.Rule))
			hasChanged = true
		}
	}
	return hasChanged
}

// noFiles keeps a policy folder in the working folder from having a say.
type noFiles struct{}

func (noFiles) Open(string) (fs.File, error) { return nil, fs.ErrNotExist }
