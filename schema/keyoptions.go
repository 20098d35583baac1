package schema

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// sshd passes over a key whose options it cannot read, so a slip would lock its
// owner out. These are the options of OpenSSH 10.0.

var keyFlags = withNegations(
	[]string{"restrict", "cert-authority"},
	[]string{"agent-forwarding", "port-forwarding", "pty", "touch-required", "user-rc", "verify-required", "x11-forwarding"},
)

// keySetting is an option that takes a value.
type keySetting struct {
	value    *regexp.Regexp
	example  string
	onlyOnce bool
}

const (
	anyText     = `(?:\\"|[^"])*`
	hostAndPort = `(?:\[[^\]"]*\]|[^:/"]*)[:/]`
	port        = `(?:\*|[\w-]*[A-Za-z][\w-]*|0*` + portNumber + `)`
	portNumber  = `(?:[1-9]\d{0,3}|[1-5]\d{4}|6[0-4]\d{3}|65[0-4]\d\d|655[0-2]\d|6553[0-5])`
	expiry      = `\d{4}(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?:(?:[01]\d|2[0-3])[0-5]\d(?:[0-5]\d|60)?)?(?i:Z|UTC)?`
)

var keySettings = map[string]keySetting{
	"command":      {inQuotes(anyText), "/usr/bin/backup", true},
	"from":         {inQuotes(anyText), "10.0.0.0/8", true},
	"principals":   {inQuotes(anyText), "alice", true},
	"environment":  {inQuotes(`\w+=` + anyText), "NAME=value", false},
	"expiry-time":  {inQuotes(expiry), "20270630", false},
	"permitopen":   {inQuotes(hostAndPort + port), "localhost:5432", false},
	"permitlisten": {inQuotes(`(?:` + hostAndPort + `)?` + port), "8080", false},
	"tunnel":       {inQuotes(`(?:(?i:any)|\d+)`), "0", false},
}

func inQuotes(pattern string) *regexp.Regexp { return regexp.MustCompile(`^"` + pattern + `"$`) }

func withNegations(flags, switches []string) []string {
	for _, name := range switches {
		flags = append(flags, name, "no-"+name)
	}
	return flags
}

func checkKeyOptions(options []string) error {
	given := map[string]bool{}
	for _, option := range options {
		name, value, _ := strings.Cut(option, "=")
		name = strings.ToLower(name)
		switch setting, isSetting := keySettings[name]; {
		case slices.Contains(keyFlags, strings.ToLower(option)):
		case slices.Contains(keyFlags, name):
			return fmt.Errorf("gives the option %s a value, but it takes none", name)
		case !isSetting:
			known := slices.Concat(keyFlags, slices.Sorted(maps.Keys(keySettings)))
			return fmt.Errorf("has the option %s, which sshd does not know; %s", quote(name), Suggest(name, known))
		case !setting.value.MatchString(value):
			return fmt.Errorf("has a value for %s that sshd cannot read; write it like %[1]s=%q", name, setting.example)
		case setting.onlyOnce && given[name]:
			return fmt.Errorf("has the option %s twice, which sshd refuses", name)
		}
		given[name] = true
	}
	if given["principals"] && !given["cert-authority"] {
		return errors.New("has principals without cert-authority, which sshd refuses")
	}
	return nil
}
