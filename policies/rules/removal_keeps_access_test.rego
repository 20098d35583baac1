package host["removal-keeps-access_test"]

import data.fixture
import data.host["removal-keeps-access"] as rule

keyed(name, state) := object.union(
	fixture.user(name, {"state": state, "authorizedKeys": ["line"]}),
	{"sshKeys": [{"fingerprint": "SHA256:x"}]},
)

test_a_leavers_key_on_a_shared_account if {
	found := rule.warn with input as fixture.manifest([keyed("alice", "absent"), keyed("deploy", "present")])
	fixture.places(found) == {["User[deploy]", "authorizedKeys.line"]}
}

test_a_leavers_sudo_rule if {
	found := rule.warn with input as fixture.manifest([
		keyed("alice", "absent"),
		fixture.file("/etc/sudoers.d/rule", {"content": "# ops\nbob, alice ALL=(ALL) ALL\n"}),
		fixture.file("/etc/sudoers.d/alias", {"content": "User_Alias OPS = alice\n"}),
		fixture.file("/etc/sudoers.d/other", {"content": "# alice left\nalice2 ALL=(alice) ALL\n"}),
		fixture.file("/etc/sudoers.d/gone", {"content": "alice ALL=(ALL) ALL\n", "state": "absent"}),
	])
	{result.resource | some result in found} == {"File[/etc/sudoers.d/rule]", "File[/etc/sudoers.d/alias]"}
}
