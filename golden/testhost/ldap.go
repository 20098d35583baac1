package testhost

import (
	_ "embed"
	"testing"
)

//go:embed ldap.sh
var ldapFunctions string

// DirectoryClients are the daemons through which a host can ask the directory.
var DirectoryClients = []string{"sssd", "nslcd"}

// EachDirectory runs test with each client, or only the one named, as parallel subtests. Between them they have mawk and gawk.
func EachDirectory(t *testing.T, only string, test func(t *testing.T, client string, p Platform)) {
	t.Helper()
	for i, client := range DirectoryClients {
		if only != "" && client != only {
			continue
		}
		t.Run(client, func(t *testing.T) {
			t.Parallel()
			test(t, client, Platform{TrixieLDAP, []Shell{Dash, Bash}[i]})
		})
	}
}

// JoinDirectory starts slapd, with the accounts of ldap.sh, and a client of it.
func (h *Host) JoinDirectory(client string) {
	h.t.Helper()
	h.Directory("fill_directory; start_slapd; start_" + client)
}

// Directory runs functions of ldap.sh, such as stop_slapd or start_sssd.
func (h *Host) Directory(commands string) {
	h.t.Helper()
	h.Must("timeout", "60", "sh", "-ec", ldapFunctions+commands)
}
