package schema

import (
	"cmp"
	"path"
	"strings"
)

var repositoryType = &Type{
	Name:            "Repository",
	New:             func() Desired { return &Repository{} },
	Exclusive:       [][]string{{"signingKey", "unsigned"}},
	NeededIfPresent: [][]string{{"url"}, {"signingKey", "unsigned"}},
	Attachments:     map[string]Attachment{"signingKey": Copied},
}

// RepositoryPaths are the files of a Repository under either package manager, by
// their role. The star stands for its id.
var RepositoryPaths = []struct{ Role, Pattern string }{
	{"apt source", "/etc/apt/sources.list.d/*.sources"},
	{"apt priority", "/etc/apt/preferences.d/*.pref"},
	{"apt text key", "/etc/apt/keyrings/*.asc"},
	{"apt binary key", "/etc/apt/keyrings/*.gpg"},
	{"dnf source", "/etc/yum.repos.d/*.repo"},
	{"dnf key", "/etc/pki/rpm-gpg/RPM-GPG-KEY-*"},
}

// Repository is the desired state of a package source.
type Repository struct {
	ID    string   `json:"id"`
	State Presence `json:"state"`
	URL   string   `json:"url,omitzero"`
	// SigningKey ends up as the key's digest.
	SigningKey string   `json:"signingKey,omitzero"`
	Unsigned   *bool    `json:"unsigned,omitzero"`
	Enabled    *bool    `json:"enabled,omitzero"`
	Priority   *int64   `json:"priority,omitzero"`
	Suite      string   `json:"suite,omitzero"`
	Components []string `json:"components,omitzero"`

	key *Content
}

func (r *Repository) attach(content *Content) {
	r.key, r.SigningKey = content, "sha256:"+content.SHA256
}

func (r *Repository) normalize(name string) {
	r.ID, r.State = cmp.Or(r.ID, name), cmp.Or(r.State, Present)
}

// Payload implements ContentHolder.
func (r *Repository) Payload() *Content {
	if r.State == Absent {
		return nil
	}
	return r.key
}

// Relations implements Desired.
func (r *Repository) Relations(string) Relations {
	relations := Relations{Absent: r.State == Absent, Manages: []Link{{Thing{"repository", r.ID}, "id"}}}
	for _, file := range RepositoryPaths {
		relations.Manages = append(relations.Manages, Link{PathThing(strings.Replace(file.Pattern, "*", r.ID, 1)), "id"})
		relations.Within = append(relations.Within, Link{PathThing(path.Dir(file.Pattern)), "id"})
	}
	if r.isAptSource() {
		// apt stops altogether if two such sources differ in their key's path.
		source := Thing{"apt source", strings.TrimRight(r.URL, "/") + " " + r.Suite}
		relations.Manages = append(relations.Manages, Link{source, "url"})
	}
	return relations
}

func (r *Repository) isAptSource() bool {
	return r.State == Present && r.Suite != "" && (r.Enabled == nil || *r.Enabled)
}

// Entry implements Desired.
func (r *Repository) Entry() (entry Entry) {
	entry.text("state", string(r.State))
	entry.text("id", r.ID)
	if r.State == Absent {
		return entry
	}
	entry.text("url", r.URL)
	entry.boolean("enabled", r.Enabled)
	entry.number("priority", r.Priority)
	entry.text("suite", r.Suite)
	entry.text("components", strings.Join(r.Components, " "))
	if r.key != nil {
		entry.text("sha256", r.key.SHA256)
		entry.flag("binary", new(!IsText(r.key.Text)))
	}
	return entry
}
