package host["duplicate-id_test"]

import data.fixture
import data.host["duplicate-id"] as rule

test_an_absent_user_keeps_its_uid if {
	found := rule.deny with input as fixture.manifest([
		fixture.user("bob", {"uid": 2000}),
		fixture.user("alice", {"uid": 2000, "state": "absent"}),
		fixture.user("carol", {"uid": 2001}),
	])
	fixture.places(found) == {["User[bob]", "uid"]}
}

test_three_groups_on_one_gid if {
	found := rule.deny with input as fixture.manifest([fixture.group(name, {"gid": 7}) | some name in ["a", "b", "c"]])
	fixture.places(found) == {["Group[b]", "gid"], ["Group[c]", "gid"]}
}

test_a_uid_may_equal_a_gid if {
	count(rule.deny) == 0 with input as fixture.manifest([
		fixture.user("alice", {"uid": 2000}),
		fixture.group("alice", {"gid": 2000}),
		fixture.user("bob", {}),
		fixture.user("carol", {}),
	])
}
