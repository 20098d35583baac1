package testhost

import (
	"os"
	"strconv"
	"strings"
)

// forgetLocalUse makes a Local host look freshly installed, so that tests do
// not depend on who uses the machine, or on whether it runs Docker or Datum.
func (h *Host) forgetLocalUse() {
	h.t.Helper()
	h.Remove("/var/lib/datum")
	h.Remove("/etc/datum")
	h.Do(func() error {
		if err := keepSystemRows("/etc/passwd", "/etc/shadow"); err != nil {
			return err
		}
		return keepSystemRows("/etc/group", "/etc/gshadow")
	})
}

// keepSystemRows drops people from an account file and from its shadow file.
func keepSystemRows(public, shadow string) error {
	const groupFields = 4
	dropped := map[string]bool{"docker": true}
	for _, name := range []string{public, shadow} {
		content, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		var kept strings.Builder
		for line := range strings.Lines(string(content)) {
			row := strings.Split(line, ":")
			if name == public && len(row) > 2 && isPersonID(row[2]) {
				dropped[row[0]] = true
			}
			if len(row) == groupFields {
				row[groupFields-1] = "\n" // no members
			}
			if !dropped[row[0]] {
				kept.WriteString(strings.Join(row, ":"))
			}
		}
		if err := os.WriteFile(name, []byte(kept.String()), 0o600); err != nil {
			return err
		}
	}
	return nil
}

func isPersonID(field string) bool {
	id, err := strconv.Atoi(field)
	return err == nil && id >= 1000 && id < 60000
}
