package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"strings"

	"datum/golden/declare"
	"datum/golden/testhost"
)

const (
	driftEvery   = 10
	siteTemplate = "base/app.tmpl"
)

// site is the workload of one mixed host: people with homes and keys, folders
// that they own, links, sources, templates and drop-in folders. Its many small
// folders and owners defeat whatever is only fast on alike files.
type site struct {
	accounts users
	entries  []entry // parents first
	files    tree
}

// entry is a path as it should be on the host.
type entry struct {
	path    string
	mode    fs.FileMode
	id      int    // of the owner and of the group
	content string // or a link's target
}

const linkMode = fs.ModeSymlink | 0o777

func newSite(people int) *site {
	staff := group{Name: "people", ID: firstSharedID}
	w := &site{files: tree{
		"fleet.yaml":      fleetDocument("site"),
		"hosts.yaml":      hostDocument("shared-1", "site: north"),
		"base/layer.yaml": layerDocument("base", 0),
		"base/group.yaml": declare.Group(staff.Name, fmt.Sprint("gid: ", staff.ID)),
		siteTemplate:      "server = {{ host }}.{{ labels.site }}.example.com\n" + settings("an app"),
	}}
	for _, folder := range []string{"/etc/apps", "/etc/apps/enabled", "/srv/projects"} {
		w.add("base/folders.yaml", user{Name: "root"}, entry{path: folder, mode: fs.ModeDir | 0o755})
	}
	for number := range people {
		staff.members = append(staff.members, personName(number))
		w.addPerson(number, staff.Name)
	}
	w.accounts.SharedGroups = []group{staff}
	return w
}

func (w *site) addPerson(number int, groupName string) {
	name, root := personName(number), user{Name: "root"}
	u := user{Name: name, ID: firstUserID + number, Home: "/home/" + name, Shell: "/bin/bash", Comment: fmt.Sprint("Person ", number)}
	file, project, dropIns := "base/people/"+name+".yaml", "/srv/projects/"+name, dropInFolder(u)
	w.accounts.Users = append(w.accounts.Users, u)
	w.files[file] = person(number, "present", groupName)
	w.entries = append(w.entries, entry{u.Home, fs.ModeDir | 0o700, u.ID, ""},
		entry{u.Home + "/.ssh", fs.ModeDir | 0o700, u.ID, ""}, entry{keysFile(u), 0o600, u.ID, keyLine(name) + "\n"})

	w.add(file, u, entry{path: u.Home + "/.config", mode: fs.ModeDir | 0o700})
	w.add(file, u, entry{path: u.Home + "/.config/editor", mode: 0o600, content: settings(name)}, declare.Text("content", settings(name)))
	w.add(file, u, entry{path: u.Home + "/work", mode: linkMode, content: project})

	// Of many lengths, and not ASCII.
	page, source := strings.Repeat("<p>Caf\u00e9 "+name+"</p>\n", 1+number*37%200), "pages/"+name+".html"
	w.files["base/"+source] = page
	w.add(file, u, entry{path: project, mode: fs.ModeDir | 0o750})
	w.add(file, u, entry{path: project + "/public", mode: fs.ModeDir | 0o755})
	w.add(file, u, entry{path: project + "/public/index.html", mode: 0o644, content: page}, "source: "+source)

	filled := strings.NewReplacer("{{ host }}", "shared-1", "{{ labels.site }}", "north").Replace(w.files[siteTemplate])
	w.add(file, root, entry{path: dropIns, mode: fs.ModeDir | 0o755}, `reclaim: ["*.conf"]`)
	w.add(file, root, entry{path: dropIns + "/main.conf", mode: 0o644, content: filled}, "template: "+path.Base(siteTemplate))
	w.add(file, root, entry{path: enabledLink(u), mode: linkMode, content: dropIns})
}

func dropInFolder(u user) string { return "/etc/apps/" + u.Name + ".d" }
func strayFile(u user) string    { return dropInFolder(u) + "/stray.conf" }
func enabledLink(u user) string  { return "/etc/apps/enabled/" + u.Name }
func keysFile(u user) string     { return u.Home + "/.ssh/authorized_keys" }

// add declares an entry in a manifest file, and expects it on the host.
func (w *site) add(file string, owner user, e entry, fields ...string) {
	e.id = owner.ID
	w.entries = append(w.entries, e)
	kind, detail := "File", fmt.Sprintf(`mode: "%04o"`, e.mode.Perm())
	switch {
	case e.mode == linkMode:
		kind, detail = "Symlink", "target: "+e.content
	case e.mode.IsDir():
		kind = "Directory"
	}
	fields = append(fields, "path: "+e.path, "owner: "+owner.Name, "group: "+owner.Name, detail)
	w.files[file] += declare.Resource(kind, strings.ReplaceAll(e.path[1:], "/", "-"), "present", fields...)
}

func (*site) name() string { return "site" }

func (w *site) sources() tree { return maps.Clone(w.files) }

func (w *site) seed(h *testhost.Host) {
	w.accounts.seed(h)
	h.Do(func() error {
		for _, e := range w.entries {
			if err := e.create(); err != nil {
				return err
			}
		}
		return nil
	})
}

func (e entry) create() (err error) {
	switch {
	case e.mode == linkMode:
		err = os.Symlink(e.content, e.path)
	case e.mode.IsDir():
		err = os.Mkdir(e.path, e.mode.Perm())
	default:
		err = os.WriteFile(e.path, []byte(e.content), e.mode)
	}
	if err != nil {
		return err
	}
	return os.Lchown(e.path, e.id, e.id)
}

// drift gives every tenth person another key, an edited file, a wrong link, a
// file to reclaim and one that is only for coverage to find.
func (w *site) drift(h *testhost.Host) {
	for i := 0; i < len(w.accounts.Users); i += driftEvery {
		u := w.accounts.Users[i]
		h.WriteFile(keysFile(u), keyLine("stranger")+"\n", 0o600)
		h.Symlink("/tmp/"+u.Name, enabledLink(u))
		for _, name := range []string{dropInFolder(u) + "/main.conf", strayFile(u), dropInFolder(u) + "/notes.txt"} {
			h.WriteFile(name, "edited by "+u.Name+"\n", 0o644)
		}
	}
}

func (w *site) check(h *testhost.Host) error {
	written := h.Snapshot()
	for _, e := range w.entries {
		got := written[e.path]
		if (entry{e.path, got.Mode, int(got.UID), got.Content}) != e || got.GID != got.UID {
			return fmt.Errorf("%s is %+v", e.path, got)
		}
	}
	for _, u := range w.accounts.Users {
		if _, found := written[strayFile(u)]; found {
			return fmt.Errorf("%s was not reclaimed", strayFile(u))
		}
	}
	return w.accounts.check(h)
}
