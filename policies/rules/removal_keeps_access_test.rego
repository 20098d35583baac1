package host["removal-keeps-access_test"]

import data.fixture
import data.host["removal-keeps-access"] as rule

keyed(name, desired) := object.union(
	fixture.user(name, object.union({"authorizedKeys": ["line"]}, desired)),
	{"sshKeys": [{"fingerprint": "SHA256:x"}]},
)

leaver(desired) := object.union(keyed("alice", desired), {"access": {"ownKeys": ["SHA256:x"]}})

naming(path, names) := object.union(fixture.file(path, {}), {"access": {"sudoNames": names}})

test_a_leavers_key_on_a_shared_account if {
	every desired in [{"state": "absent"}, {"locked": true}, {"expires": "2030-01-01"}] {
		found := rule.warn with input as fixture.manifest([leaver(desired), keyed("deploy", {})])
		fixture.places(found) == {["User[deploy]", "authorizedKeys.line"]}
	}
}

test_an_account_that_ends_no_later if {
	every desired in [{"locked": true}, {"expires": "2030-01-01"}] {
		count(rule.warn) == 0 with input as fixture.manifest([leaver({"expires": "2030-01-01"}), keyed("deploy", desired)])
	}
}

test_a_leavers_sudo_rule if {
	found := rule.warn with input as fixture.manifest([
		leaver({"state": "absent", "uid": 2001}),
		naming("/etc/sudoers.d/name", ["bob", "alice"]),
		naming("/etc/sudoers.d/uid", ["#2001"]),
		naming("/etc/sudoers.d/other", ["alice2", "%alice"]),
	])
	{result.resource | some result in found} == {"File[/etc/sudoers.d/name]", "File[/etc/sudoers.d/uid]"}
}
