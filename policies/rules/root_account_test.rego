package each["root-account_test"]

import data.each["root-account"] as rule
import data.fixture

test_each_way_to_lose_root if {
	every field, value in {"state": "absent", "locked": true, "expires": "2030-01-01"} {
		found := rule.deny with input as fixture.manifest([fixture.user("root", {field: value})])
		fixture.places(found) == {["User[root]", field]}
	}
}

test_root_group_absent if {
	found := rule.deny with input as fixture.manifest([fixture.group("root", {"state": "absent"})])
	fixture.places(found) == {["Group[root]", "state"]}
}

test_usable_root_and_other_accounts_are_allowed if {
	count(rule.deny) == 0 with input as fixture.manifest([
		fixture.user("root", {"locked": false, "expires": "never", "password": "none"}),
		fixture.user("alice", {"locked": true}),
	])
}
