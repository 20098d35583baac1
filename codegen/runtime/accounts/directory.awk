# Name services other than the local files, whose records may not be listed.

# A directory that lists nothing is asked for these names and ids.
function ask_for_account(database, key) {
	if (database == "passwd") asked_users[key] = 1
	else asked_groups[key] = 1
}

function ask_for_groups(names) {
	add_names(names, asked_groups)
}

function ask_for_memberships(user) {
	asked_members[user] = 1
}

# Finds out what only a host with other name services needs to know.
function read_other_services() {
	read_service_names()
	if (!has_other_services) return 1
	read_local_names()
	if (!may_hide_records) return 1
	prepare_all()
	return look_up("passwd", asked_users) && look_up("group", asked_groups) && read_hidden_memberships()
}

# getent does not say which service a record came from. Not every line is a
# group: there are comments, and the + lines of the compat service.
function read_local_names(   i, field, user, u) {
	for (i = read_file("/etc/passwd"); i > 0; i--) is_local["passwd", first_field(output[i])] = 1
	for (i = read_file("/etc/group"); i > 0; i--) {
		split(output[i], field, ":")
		is_local["group", field[1]] = 1
		if (!account_exists("group", field[1])) continue
		for (u = split(field[4], user, ","); u > 0; u--) local_groups[user[u]] = local_groups[user[u]] "," field[1]
	}
}

function local_groups_of(user) {
	return (has_other_services ? local_groups[user] : listed_groups[user]) ""
}

# glibc needs no colon, and reads on past a #.
function read_service_names(   i, line, word, w) {
	for (i = read_file("/etc/nsswitch.conf"); i > 0; i--) {
		line = output[i]
		if (line !~ /^[ \t]*(passwd|group|initgroups)[ \t:]/) continue
		gsub(/:|\[[^]]*\]/, " ", line)
		for (w = split(line, word, " "); w > 1; w--) {
			if (word[w] == "files") continue
			has_other_services = 1
			# systemd lists the accounts that it has.
			if (word[w] == "systemd") continue
			may_hide_records = 1
			if (word[1] != "passwd") member_services[word[w]] = 1
		}
	}
}

# Asks by key for the names and ids that the listing did not hold. To getent,
# digits are an id, even where they are also the name of an account.
# requires: getent
function look_up(database, keys,   key, missing, count, i, surplus) {
	for (key in keys) {
		if (key != "" && !is_known(database, key)) missing[key] = 1
		looked_up[database, key] = 1
	}
	surplus = count = capture_each("getent " database, missing)
	for (i = 1; i <= count; i++) learn_account(database, output[i])
	if (count) accounts_changed()
	if (status != 0 && status != 2) return 0
	for (key in missing) surplus -= is_known(database, key)
	for (key in missing) if (surplus > 0 && !is_known(database, key)) look_up_alias(database, key)
	return 1
}

function is_known(database, key) {
	return key ~ /^[0-9]+$/ ? ((database, key) in holder_of) : account_exists(database, key)
}

function learn_account(database, row) {
	if (database == "passwd") learn_user(row)
	else learn_group(row)
}

# A directory may answer for dana@example or DANA with the record of dana.
# requires: getent
function look_up_alias(database, key,   field) {
	if (capture("getent " database " " quoted(key)) == 1 && split(output[1], field, ":") > 2) know_id(database, key, field[3] "")
}

# Notes that another service has the selected account, so that it is not made here while that is down.
function remember_if_remote(database) {
	if (may_hide_records && owned_elsewhere(database, name) && recall(remote_record(database)) == "") keep_record("keep_state", arg(remote_record(database)) arg(id_of[database, name] ""))
}

# An account that a directory had is gone only if that says so.
function confirm_absence(database) {
	if (!may_hide_records || recall(remote_record(database)) == "" || !check_first("need_directory", "")) return
	if (verifying && step_error() != "") give_up(step_error())
	keep_record("forget_state", arg(remote_record(database)))
}

function remote_record(database) {
	return "remote-" database "." name
}

# A directory that lists no groups still answers for one user at a time.
# Unless told to continue, getent would stop at the first service that answers.
# requires: getent
function read_hidden_memberships(   service, services, i, word, w, gids, user, hidden) {
	for (service in member_services) services = joined(services, " [SUCCESS=continue] ", service)
	if (services == "") return 1
	for (i = capture_each("getent -s " quoted(services) " initgroups", asked_members); i > 0; i--) {
		for (w = split(output[i], word, " "); w > 1; w--) gids[word[w]] = hidden[word[1] ":" word[w]] = 1
	}
	if (status || !look_up("group", gids)) return 0
	for (user in hidden) {
		split(user, word, ":")
		list_members(group_name(word[2]), word[1])
	}
	return 1
}

function owned_elsewhere(database, key) {
	return has_other_services && !((database, key) in is_local)
}

function elsewhere_message(what) {
	return "another name service owns " what ", so it must be changed there"
}

function assume_local(database, key) {
	is_local[database, key] = 1
}

# Makes sure that holder_of is right about an id. Those near it are likely to be next.
function look_up_id(database, id,   near, i) {
	if (!has_other_services || (database, id) in looked_up) return
	for (i = id + 0 < 50 ? 0 : id - 50; i <= id + 50 && i < 4294967295; i++) near[sprintf("%.0f", i)] = 1
	if (!look_up(database, near)) cannot_read_accounts()
}
