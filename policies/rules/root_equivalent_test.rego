package each["root-equivalent_test"]

import data.each["root-equivalent"] as rule
import data.fixture

test_user_with_uid_0 if {
	found := rule.deny with input as fixture.manifest([fixture.user("toor", {"uid": 0})])
	fixture.places(found) == {["User[toor]", "uid"]}
}

test_group_with_gid_0 if {
	found := rule.deny with input as fixture.manifest([fixture.group("wheel", {"gid": 0})])
	fixture.places(found) == {["Group[wheel]", "gid"]}
}

test_root_itself_and_removal_are_allowed if {
	count(rule.deny) == 0 with input as fixture.manifest([
		fixture.user("root", {"uid": 0}),
		fixture.group("root", {"gid": 0}),
		fixture.user("toor", {"uid": 0, "state": "absent"}),
		fixture.user("alice", {"uid": 1000}),
	])
}
