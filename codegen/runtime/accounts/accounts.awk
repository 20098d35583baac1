# What the host says about accounts and groups, read in bulk.
#
# A database is "passwd" or "group". id_of[database, name] and
# holder_of[database, id] cover both; ids stay strings.

# Returns 0, having failed the resource, if the accounts cannot be read.
function know_accounts() {
	if (accounts_state == "") accounts_state = are_lists_whole && read_other_services() ? "read" : "unreadable"
	return accounts_state == "read" || give_up("getent cannot list the accounts of this host")
}

function accounts_on_start(   list, key) {
	for (list = "passwd"; next_of_survey();) {
		if ($0 == "group" || $0 == "shadow") list = $0
		else if (list == "passwd") learn_user($0)
		else if (list == "group") learn_group($0)
		else if (!((key = first_field($0)) in shadow_row)) shadow_row[key] = $0
	}
	are_lists_whole = !status
	can_read_shadow = "root" in shadow_row
}

# As in the C library, the first record of a name or an id is the one that counts.
function learn_user(record,   field) {
	split(record, field, ":")
	if (field[1] in passwd_row) return
	passwd_row[field[1]] = record
	if (mode == "coverage") listed_user[++listed_user_count] = field[1]
	know_id("passwd", field[1], field[3] "")
	primary_gid[field[1]] = field[4] ""
}

# The files service lists the + lines of the compat service too, without a gid.
function learn_group(record,   field) {
	split(record, field, ":")
	if (field[3] == "") return
	if (field[4] != "") list_members(field[1], field[4])
	if (account_exists("group", field[1])) return
	know_id("group", field[1], field[3] "")
	if (field[2] == "x") is_gshadowed[field[1]] = 1
}

function know_id(database, key, id) {
	id_of[database, key] = id
	if (!((database, id) in holder_of)) holder_of[database, id] = key
}

function list_members(group, members,   user, i) {
	for (i = split(members, user, ","); i > 0; i--) listed_groups[user[i]] = listed_groups[user[i]] "," group
}

function account_exists(database, key) {
	return id_of[database, key] != ""
}

# Returns 0, having failed the resource, if an account that it names is missing.
function is_there(database, key,   what) {
	if (account_exists(database, key)) return 1
	what = (database == "group" ? "group " : "user ") key
	if (!may_yet_come(what)) return give_up(what " does not exist on this host")
	assume_added(database, key, "new" (++awaited_count))
	return 1
}

function user_name(uid) {
	return ("passwd", uid) in holder_of ? holder_of["passwd", uid] : uid
}

function group_name(gid) {
	return ("group", gid) in holder_of ? holder_of["group", gid] : gid
}

# plan, and later resources of the same round, allow for what a step will do.
function assume_added(database, key, id) {
	if (verifying) return
	know_id(database, key, id)
	assume_local(database, key)
}

function assume_account(user, uid, gid, home) {
	if (verifying) return
	passwd_row[user] = user ":x:" uid ":" gid "::" home ":"
	primary_gid[user] = gid
	accounts_changed()
}

function assume_removed(database, key) {
	if (verifying) return
	if (database == "passwd") accounts_changed()
	if (holder_of[database, id_of[database, key]] == key) delete holder_of[database, id_of[database, key]]
	delete id_of[database, key]
}

# Whatever is worked out from all accounts holds for one revision.
function accounts_changed() {
	accounts_revision++
}

function cannot_read_accounts() {
	accounts_state = "unreadable"
}

# One of the users whose primary group has this gid, or "".
function primary_user_of(gid,   user) {
	if (first_time("primary users " accounts_revision)) {
		split("", primary_user)
		for (user in primary_gid) {
			if (account_exists("passwd", user) && user > primary_user[primary_gid[user]]) primary_user[primary_gid[user]] = user
		}
	}
	return primary_user[gid] ""
}
