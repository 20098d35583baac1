package files

import (
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

const (
	goodRule   = "alice ALL=(ALL) NOPASSWD: ALL\n"
	goodConfig = "PasswordAuthentication no\n"
)

func checked(name, validator, content string, fields ...string) string {
	return declare.File(name, append(fields, "validate: "+validator, declare.Text("content", content))...)
}

func TestValidators(t *testing.T) {
	suite.Run(t, []testCase{{
		Name: "good files go live, also before sshd has ever run", DebianOnly: true,
		Given: `alice; rm -rf /run/sshd`,
		Manifest: checked("/etc/sudoers.d/alice", "sudoers", goodRule, "mode: 0440") + checked("/etc/ssh/sshd_config", "sshd", goodConfig) +
			checked("/etc/ssh/sshd_config.d/unchecked", "none", "Nonsense\n"),
		Want: tree{
			"/etc/sudoers.d/alice": file(0o440, root, goodRule), "/etc/ssh/sshd_config": file(0o644, root, goodConfig),
			"/etc/ssh/sshd_config.d/unchecked": file(0o644, root, "Nonsense\n"),
		},
		Then: `sudo -l -U alice | grep NOPASSWD`,
	}, {
		// The old files keep their inodes, so the bad ones were not there even for a moment.
		Name: "bad files never do", DebianOnly: true,
		Given: `rm -rf /run/sshd; touch /etc/sudoers /etc/ssh/sshd_config`,
		Manifest: checked("/etc/sudoers", "sudoers", "root ALL=(ALL\n") + checked("/etc/sudoers.d/ops", "sudoers", "%ops ALL\n", "mode: 0440") +
			checked("/etc/ssh/sshd_config", "sshd", "Nonsense yes\n") + checked("/etc/ssh/sshd_config.d/port.conf", "sshd", "Port many\n") +
			checked("/srv/private", "sshd", secretValue+" yes\n", "sensitive: true") + declare.File("/srv/after") + declare.Requires("File[ops]"),
		Failed: scenario.Failures{
			"File[sudoers]": {"syntax error"}, "File[ops]": {"syntax error"}, "File[sshd_config]": {"Nonsense"},
			"File[port.conf]": nil, "File[private]": nil,
		},
		Blocked: []string{"File[after]"}, Unforeseen: true,
	}})
}

func TestAMissingValidatorIsNamedBeforeAnyChange(t *testing.T) {
	manifest := declare.File("/srv/first") + checked("/srv/rule", "sudoers", goodRule)
	scenario.WithEitherScript(t, manifest, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		h.Uninstall("visudo")
		result := check.Unchanging(t, h, h.ScriptCommand(script), check.StateDir, check.LastRun)
		check.Exit(t, result, check.ExitFailed)
		check.Contains(t, result.String(), "visudo")
	})
}
