package schema

var symlinkType = &Type{
	Name:            "Symlink",
	New:             func() Desired { return &Symlink{} },
	NeededIfPresent: [][]string{{"target"}},
}

// Symlink is the desired state of a symbolic link.
type Symlink struct {
	Placement
	Target  string `json:"target,omitzero"`
	Replace *bool  `json:"replace,omitzero"`
}

// Relations implements Desired.
func (s *Symlink) Relations(string) Relations { return s.relations() }

// Entry implements Desired.
func (s *Symlink) Entry() Entry {
	entry := s.entry()
	entry.text("target", s.Target)
	entry.unitFile(s.Path)
	entry.guard(s.Path)
	entry.flag("replace", s.Replace)
	return entry
}
