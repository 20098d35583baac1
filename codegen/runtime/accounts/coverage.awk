# Accounts and memberships that matter and are not managed.

function accounts_on_coverage(   i, user, unlisted, count) {
	ask_for_groups(privileged_groups())
	if (!know_accounts()) cannot_cover()
	for (i = 1; i <= listed_user_count; i++) cover_account(listed_user[i] "")
	# A member may be in a directory that lists nobody, or be a name that waits for its next holder.
	for (user in listed_groups) if (!(user in passwd_row)) unlisted[user] = 1
	count = split(sorted_names(unlisted), unlisted, ",")
	for (i = 1; i <= count; i++) cover_memberships(unlisted[i], "")
}

function is_privileged(group) {
	return group != "" && index("," privileged_groups() ",", "," group ",")
}

function cover_account(user) {
	select_account(user)
	if (!is_managed("User[" user "]") && account["shell"] !~ /\/(nologin|false|sync|halt|shutdown)$/ && lock_state() != "true") {
		uncover("account", user, "uid " account["uid"] ", shell " or_none(account["shell"]))
	}
	cover_memberships(user, group_name(account["gid"]))
}

function cover_memberships(user, primary,   group, count, i, is_declared_user) {
	is_declared_user = select_if_managed("User[" user "]")
	count = split(primary listed_groups[user], group, ",")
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
