# METADATA
# description: one name with two ids, or one id with two names, in the fleet
package fleet["id-differs-across-hosts"]

accounts := {"uid": input.byType.User, "gid": input.byType.Group}

# Sorting puts the claims that may disagree side by side, without comparing every pair.
by_name := sort({[account.ref, account.desired[field]] | some field, holders in accounts; some account in holders})

by_id := sort({[[field, account.desired[field]], account.ref] | some field, holders in accounts; some account in holders})

disagreements(sorted) := {claim: other |
	some i, claim in sorted
	other := min({next[1] | some j in [i - 1, i + 1]; next := sorted[j]; next[0] == claim[0]})
}

other_id := disagreements(by_name)

other_name := disagreements(by_id)

warn contains result(account, field, msg) if {
	count(other_id) > 0
	some field, holders in accounts
	some account in holders
	id := account.desired[field]
	msg := sprintf("%s is %d here but %d on other hosts", [field, id, other_id[[account.ref, id]]])
}

warn contains result(account, field, msg) if {
	count(other_name) > 0
	some field, holders in accounts
	some account in holders
	id := account.desired[field]
	msg := sprintf("%s %d belongs to %s elsewhere in the fleet", [field, id, other_name[[[field, id], account.ref]]])
}

result(account, field, msg) := {
	"msg": concat("", [msg, ", so files that move between hosts change owner"]),
	"resource": account.ref,
	"field": field,
	"hosts": account.hosts,
}
