package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"
)

// Placement holds the fields that files, folders and links share.
type Placement struct {
	Path  string   `json:"path"`
	State Presence `json:"state"`
	Owner Owner    `json:"owner,omitzero"`
	Group Owner    `json:"group,omitzero"`
}

// Owner is a name, or an id in decimal. No name is only digits.
type Owner string

// IsID tells an id from a name.
func (o Owner) IsID() bool { return wholeNumber.MatchString(string(o)) }

// MarshalJSON keeps an id a number.
func (o Owner) MarshalJSON() ([]byte, error) {
	if o.IsID() {
		return []byte(o), nil
	}
	return json.Marshal(string(o))
}

// UnmarshalJSON takes a name or a number.
func (o *Owner) UnmarshalJSON(data []byte) error {
	if *o = Owner(data); o.IsID() {
		return nil
	}
	return json.Unmarshal(data, (*string)(o))
}

// PathThing is what is at a path.
func PathThing(path string) Thing { return Thing{"path", path} }

// Holds reports whether other is the same thing, or a path below it.
func (t Thing) Holds(other Thing) bool {
	return t == other || t == PathThing(t.Name) && other.Kind == t.Kind && strings.HasPrefix(other.Name, t.Name+"/")
}

func (p *Placement) normalize(string) {
	if p.State == "" {
		p.State = Present
	}
}

func (p *Placement) relations() Relations {
	relations := Relations{Absent: p.State == Absent}
	if p.Path == "" {
		return relations
	}
	relations.Manages = []Link{{PathThing(p.Path), "path"}}
	relations.Within = []Link{{PathThing(path.Dir(p.Path)), "path"}}
	relations.Precedes = typeConfiguredBy(p.Path)
	if !relations.Absent {
		relations.Uses = []Link{{userNamed(string(p.Owner)), "owner"}, {groupNamed(string(p.Group)), "group"}}
	}
	return relations
}

func (p *Placement) entry() (entry Entry) {
	entry.text("state", string(p.State))
	entry.text("path", p.Path)
	if p.State == Present {
		entry.text("owner", string(p.Owner))
		entry.text("group", string(p.Group))
	}
	return entry
}

func canonicalPath(node *Node) (string, error) {
	const longestName = 255
	for name := range strings.SplitSeq(node.Text, "/") {
		if len(name) > longestName {
			return "", fmt.Errorf("has a part of more than %d bytes, which Linux does not allow", longestName)
		}
	}
	return path.Clean(node.Text), nil
}

func canonicalMode(node *Node) (string, error) {
	if node.Bare && !strings.HasPrefix(node.Text, "0") {
		return "", errors.New(`has no leading zero, so YAML tools read it as decimal; write "0` + node.Text + `"`)
	}
	mode, err := strconv.ParseUint(strings.TrimPrefix(node.Text, "0o"), 8, 12)
	return fmt.Sprintf("%04o", mode), err
}
