# What matters on the host and is not managed.

function cover_all(   i) {
	overall = "observed"
	prepare_all()
	if (!know_accounts()) overall = "failed"
	for (i = 1; i <= listed_user_count; i++) cover_user(listed_user[i])
	for (i = 1; i <= total; i++) {
		select_resource(i)
		cover()
	}
	if (is_stat_unsure) overall = "failed"
	if (overall == "failed") say("failed: part of this host could not be read, so the list is not whole")
	if (uncovered_count) say("")
	say("not managed: " counted(uncovered["account"], "account") " that can log in, " \
		counted(uncovered["membership"], "privileged membership") ", " counted(uncovered["file"], "file") " in managed folders")
	finish("unmanaged", uncovered_count)
}

function cover_user(user,   group, count, i, is_declared_user) {
	select_account(user)
	if ((is_declared_user = ("User[" user "]") in number_of)) select_resource(number_of["User[" user "]"])
	if (!is_declared_user && found_shell !~ /\/(nologin|false|sync|halt|shutdown)$/ && lock_state() != "true") {
		uncover("account", user, "uid " found_uid ", shell " or_none(found_shell))
	}
	count = split(group_name(found_gid) listed_groups[user], group, ",")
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

function cover_Directory(   i, patterns) {
	if (want("state") != "present" || !know_paths()) return
	if (!know_folder_entries++) {
		for (i in managed_folders) if (place_of(i) != "" && stat_of[place_of(i)] ~ /^d/) ask_for_all_entries(place_of(i), patterns)
		list_entries(patterns)
	}
	if (!select_path(want("path")) || found_kind != "d") return
	for (i = 1; i <= entry_count[place]; i++) if (!is_declared(entry[place, i])) uncover("file", entry[place, i], "in " ref[current])
}

function uncover(kind, what, detail) {
	say(kind "  " what "  " detail)
	uncovered[kind]++
	documents[++uncovered_count] = member("kind", kind) ", " member("name", what) ", " member("detail", detail)
}
