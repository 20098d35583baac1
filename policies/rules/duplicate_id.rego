# METADATA
# description: one uid or gid on two names, absent ones included
package host["duplicate-id"]

accounts := {"uid": input.byType.User, "gid": input.byType.Group}

deny contains {"msg": msg, "resource": ref, "field": field} if {
	some field, holders in accounts

	# Sorting puts equal ids side by side, without comparing every pair.
	claims := sort([[account.desired[field], account.ref] | some account in holders])
	count({claim[0] | some claim in claims}) < count(claims)

	some i, [id, ref] in claims
	[id, other] = claims[i - 1]
	msg := sprintf("%s %d is also declared for %s, and the two would own each other's files", [field, id, other])
}
