# What the host says about accounts and groups, read in bulk.
#
# A database is "passwd" or "group". id_of[database, name] and
# holder_of[database, id] cover both; ids stay strings.

# Returns 0, having failed the resource, if the accounts cannot be read.
function know_accounts() {
	if (accounts_state == "") accounts_state = are_lists_whole && read_other_services() ? "read" : "unreadable"
	return accounts_state == "read" || give_up("getent cannot list the accounts of this host")
}

function read_account_lists() {
	while ((getline) > 0 && $0 != "group" && $0 != "journal") learn_user($0)
	while ($0 != "journal" && (getline) > 0 && $0 != "shadow" && $0 != "journal") learn_group($0)
	while ($0 != "journal" && (getline) > 0 && $0 != "journal") {
		are_lists_whole = $0 == "whole"
		if (!(first_field($0) in shadow_row)) shadow_row[first_field($0)] = $0
	}
	can_read_shadow = "root" in shadow_row
}

# Finds out what only a host with other name services needs to know.
function read_other_services() {
	read_service_names()
	if (!has_other_services) return 1
	prepare_all()
	read_local_names()
	return look_up("passwd", asked_users) && look_up("group", asked_groups) && read_hidden_memberships()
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
	if (field[4] != "") list_members(field[1], field[4], listed_groups)
	if (account_exists("group", field[1])) return
	know_id("group", field[1], field[3] "")
	if (field[2] != "x") needs_no_gshadow[field[1]] = 1
}

function know_id(database, key, id) {
	id_of[database, key] = id
	if (!((database, id) in holder_of)) holder_of[database, id] = key
}

function list_members(group, members, groups_of,   user, i) {
	for (i = split(members, user, ","); i > 0; i--) groups_of[user[i]] = groups_of[user[i]] "," group
}

# getent does not say which service a record came from. Not every line is a
# group: there are comments, and the + lines of the compat service.
function read_local_names(   i, field) {
	for (i = read_file("/etc/passwd"); i > 0; i--) is_local["passwd", first_field(output[i])] = 1
	for (i = read_file("/etc/group"); i > 0; i--) {
		split(output[i], field, ":")
		is_local["group", field[1]] = 1
		if (account_exists("group", field[1])) list_members(field[1], field[4], local_groups)
	}
}

function local_groups_of(user) {
	return has_other_services ? local_groups[user] : listed_groups[user]
}

function first_field(record) {
	return substr(record, 1, index(record, ":") - 1)
}

# Finds the services other than the local files, whose records may not be listed.
# glibc needs no colon, and reads on past a #.
function read_service_names(   i, line, word, w) {
	for (i = read_file("/etc/nsswitch.conf"); i > 0; i--) {
		line = output[i]
		if (line !~ /^[ \t]*(passwd|group|initgroups)[ \t:]/) continue
		gsub(/:|\[[^]]*\]/, " ", line)
		for (w = split(line, word, " "); w > 1; w--) {
			if (word[w] == "files") continue
			has_other_services = 1
			if (word[1] != "passwd" && word[w] != "systemd") member_services[word[w]] = 1
		}
	}
}

# Asks by key for the names and ids that the listing did not hold. To getent,
# digits are an id, even where they are also the name of an account.
function look_up(database, keys,   key, missing, count, i) {
	for (key in keys) {
		if (key ~ /^[0-9]/ ? !((database, key) in holder_of) : !account_exists(database, key)) missing[key] = 1
		looked_up[database, key] = 1
	}
	count = capture_each("getent " database, missing)
	for (i = 1; i <= count; i++) {
		if (database == "passwd") learn_user(output[i])
		else learn_group(output[i])
	}
	if (count) forget_account_indexes()
	return status == 0 || status == 2
}

# A directory that lists no groups still answers for one user at a time.
# Unless told to continue, getent would stop at the first service that answers.
function read_hidden_memberships(   service, services, i, word, w, gids, user, hidden) {
	for (service in member_services) services = joined(services, " [SUCCESS=continue] ", service)
	if (services == "") return 1
	for (i = capture_each("getent -s " quoted(services) " initgroups", asked_members); i > 0; i--) {
		for (w = split(output[i], word, " "); w > 1; w--) gids[word[w]] = hidden[word[1] ":" word[w]] = 1
	}
	if (status || !look_up("group", gids)) return 0
	for (user in hidden) {
		split(user, word, ":")
		listed_groups[word[1]] = listed_groups[word[1]] "," group_name(word[2])
	}
	return 1
}

function account_exists(database, key) {
	return id_of[database, key] != ""
}

# Returns 0, having failed the resource, if an account that it names is missing.
function is_there(database, key,   what) {
	if (account_exists(database, key)) return 1
	what = (database == "group" ? "group " : "user ") key
	if (!may_come_with_packages(what)) return give_up(what " does not exist on this host")
	assume_added(database, key, "of-" key)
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
	is_local[database, key] = 1
	if (database == "group") needs_no_gshadow[key] = 1
}

function assume_account(user, uid, gid, home) {
	if (verifying) return
	passwd_row[user] = user ":x:" uid ":" gid "::" home ":"
	primary_gid[user] = gid
	forget_account_indexes()
}

function assume_removed(database, key) {
	if (verifying) return
	if (database == "passwd") forget_account_indexes()
	if (holder_of[database, id_of[database, key]] == key) delete holder_of[database, id_of[database, key]]
	delete id_of[database, key]
}

function forget_account_indexes() {
	knows_primary_users = knows_residents = 0
}

function owned_elsewhere(database, key) {
	return has_other_services && !((database, key) in is_local)
}

function elsewhere_message(what) {
	return "another name service owns " what ", so it must be changed there"
}

# Whether a process runs as the uid. Like the shadow tools, this passes over
# those with another root folder, so that it is right in a chroot.
# requires: grep xargs
function is_busy(uid,   i, field) {
	if (!know_processes++) {
		i = capture("for p in /proc/[0-9]*; do [ $p/root -ef / ] && echo $p/status; done | xargs grep -h ^Uid: /dev/null")
		for (; i > 0; i--) {
			split(output[i], field, " ")
			running_uid[field[2]] = running_uid[field[3]] = running_uid[field[4]] = 1
		}
	}
	return (uid in running_uid)
}
