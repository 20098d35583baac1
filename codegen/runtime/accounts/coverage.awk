# Accounts and memberships that matter and are not managed.

function accounts_on_coverage(   i) {
	if (!know_accounts()) cannot_cover()
	for (i = 1; i <= listed_user_count; i++) cover_account(listed_user[i])
}

function cover_account(user,   group, count, i, is_declared_user) {
	select_account(user)
	is_declared_user = select_if_managed("User[" user "]")
	if (!is_declared_user && account["shell"] !~ /\/(nologin|false|sync|halt|shutdown)$/ && lock_state() != "true") {
		uncover("account", user, "uid " account["uid"] ", shell " or_none(account["shell"]))
	}
	count = split(group_name(account["gid"]) listed_groups[user], group, ",")
	for (i = 1; i <= count; i++) {
		if (!is_privileged(group[i]) || user == "root") continue
		if (!is_declared_user || !decides_membership(group[i], i == 1)) uncover("membership", user, "in group " group[i])
	}
}

function decides_membership(group, is_primary) {
	if (want("state") == "absent") return 1
	if (is_primary) return has("primaryGroup")
	return has("groups") || index("," want("memberOf") "," want("notMemberOf") ",", "," group ",")
}
