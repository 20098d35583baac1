package schema

import "regexp"

var serviceType = &Type{
	Name: "Service",
	New:  func() Desired { return &Service{} },
	Hints: map[string]string{
		"restartOn": "it belongs at the top of the document, not indented",
		"reloadOn":  "it belongs at the top of the document, not indented",
	},
}

var (
	unitSuffix = regexp.MustCompile(`\.(service|socket|timer|path|mount|automount|swap|target|slice)$`)
	unitFolder = regexp.MustCompile(`^(/etc|/run|/lib|/usr/lib|/usr/local/lib)/systemd/system(/|$)`)
)

// Service is the desired state of a systemd unit.
type Service struct {
	State   string `json:"state"`
	Enabled bool   `json:"enabled"`

	unit string
}

func (s *Service) normalize(name string) {
	if s.unit = name; !unitSuffix.MatchString(name) {
		s.unit += ".service"
	}
}

// Relations implements Desired.
func (s *Service) Relations(string) Relations {
	return Relations{Manages: []Link{{Thing{"unit", s.unit}, "name"}}}
}

// Entry implements Desired.
func (s *Service) Entry() (entry Entry) {
	entry.text("unit", s.unit)
	entry.text("state", s.State)
	entry.boolean("enabled", &s.Enabled)
	return entry
}

// unitFile marks a path that systemd must be told about when it changes.
func (e *Entry) unitFile(path string) {
	if unitFolder.MatchString(path) {
		e.add("notify", "reload.systemd")
		e.add("unitFile", "true")
	}
}
