package fleet["id-differs-across-hosts_test"]

import data.fixture
import data.fleet["id-differs-across-hosts"] as rule

on(host, resource) := object.union(resource, {"hosts": [host]})

fleet(users, groups) := {"byType": {"User": users, "Group": groups}}

test_one_name_with_two_ids if {
	found := rule.warn with input as fleet([on("a", fixture.user("amy", {"uid": 1})), on("b", fixture.user("amy", {"uid": 2}))], [])
	{result.hosts | some result in found} == {["a"], ["b"]}
}

test_one_id_with_two_names if {
	found := rule.warn with input as fleet([], [on("a", fixture.group("dev", {"gid": 1})), on("b", fixture.group("ops", {"gid": 1}))])
	fixture.places(found) == {["Group[dev]", "gid"], ["Group[ops]", "gid"]}
}

test_agreement_is_quiet if {
	count(rule.warn) == 0 with input as fleet(
		[
			on("a", fixture.user("amy", {"uid": 1})),
			on("b", fixture.user("amy", {"uid": 1, "state": "absent"})),
			on("c", fixture.user("amy", {})),
		],
		[on("a", fixture.group("ops", {"gid": 1}))],
	)
}
