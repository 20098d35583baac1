# What the host says about accounts and groups, read in bulk.
#
# A database is "passwd" or "group". id_of[database, name] and
# holder_of[database, id] cover both; ids stay strings.

# Returns 0, having failed the resource, if the accounts cannot be read.
function know_accounts() {
	if (accounts_state == "") accounts_state = read_accounts() ? "read" : "unreadable"
	return accounts_state == "read" || give_up("getent cannot list the accounts of this host")
}

# requires: getent
function read_accounts(   count, i, database) {
	count = capture("getent passwd && echo : && getent group && echo : && { getent shadow || :; }")
	if (status) return 0
	database = "passwd"
	for (i = 1; i <= count; i++) {
		if (output[i] == ":") database = database == "passwd" ? "group" : "shadow"
		else learn(database, output[i])
	}
	read_local_names()
	read_name_services()
	return look_up("passwd", asked_users) && look_up("group", asked_groups) && read_hidden_memberships()
}

# As in the C library, the first record of a name or an id is the one that counts.
function learn(database, record,   field, key) {
	split(record, field, ":")
	key = field[1]
	if (database == "shadow") {
		if (!(key in shadow_row)) shadow_row[key] = record
		can_read_shadow = 1
		return
	}
	if (database == "group") list_members(key, field[4], listed_groups)
	if ((database, key) in id_of) return
	know_id(database, key, field[3] "")
	if (database != "passwd") return
	passwd_row[key] = record
	know_primary_group(key, field[4] "")
}

function know_id(database, key, id) {
	id_of[database, key] = id
	if (!((database, id) in holder_of)) holder_of[database, id] = key
}

function know_primary_group(user, gid) {
	primary_gid[user] = gid
	primary_user[gid, ++primary_user_count[gid]] = user
}

function list_members(group, members, groups_of,   user, i) {
	for (i = split(members, user, ","); i > 0; i--) groups_of[user[i]] = groups_of[user[i]] "," group
}

# getent does not say which service a record came from.
function read_local_names(   i, field) {
	for (i = read_file("/etc/passwd"); i > 0; i--) is_local["passwd", first_field(output[i])] = 1
	for (i = read_file("/etc/group"); i > 0; i--) {
		split(output[i], field, ":")
		is_local["group", field[1]] = 1
		if (field[2] == "x") needs_gshadow[field[1]] = 1
		list_members(field[1], field[4], local_groups)
	}
	if ((i = read_file("/etc/gshadow")) <= 0) split("", needs_gshadow)
	for (; i > 0; i--) delete needs_gshadow[first_field(output[i])]
}

function first_field(record) {
	return substr(record, 1, index(record, ":") - 1)
}

# Finds the services other than the local files, whose records may not be listed.
function read_name_services(   i, line, word, w) {
	for (i = read_file("/etc/nsswitch.conf"); i > 0; i--) {
		line = output[i]
		if (!sub(/^[ \t]*(passwd|group|initgroups)[ \t]*:/, "", line)) continue
		gsub(/#.*|\[[^]]*\]/, " ", line)
		for (w = split(line, word, " "); w > 0; w--) if (word[w] != "files") other_services[word[w]] = has_other_services = 1
	}
}

# Asks by key for the names and ids that the listing did not hold.
function look_up(database, keys,   key, missing, count, i, found) {
	if (!has_other_services) return 1
	for (key in keys) {
		if (!((database, key) in id_of || (database, key) in holder_of)) missing[key] = 1
		looked_up[database, key] = 1
	}
	count = capture_each("getent " database, missing)
	for (i = 1; i <= count; i++) learn(database, output[i])
	return status == 0 || status == 2
}

# A directory that lists no groups still answers for one user at a time.
function read_hidden_memberships(   service, services, i, word, w, gids, user, hidden) {
	for (service in other_services) if (service != "systemd") services = joined(services, " ", service)
	if (services == "") return 1
	for (i = capture_each("getent -s " quoted(services) " initgroups", asked_members); i > 0; i--) {
		for (w = split(output[i], word, " "); w > 1; w--) gids[word[w]] = hidden[word[1] ":" word[w]] = 1
	}
	if (!look_up("group", gids)) return 0
	for (user in hidden) {
		split(user, word, ":")
		listed_groups[word[1]] = listed_groups[word[1]] "," group_name(word[2])
	}
	return 1
}

function account_exists(database, key) {
	return ((database, key) in id_of)
}

function group_name(gid) {
	return ("group", gid) in holder_of ? holder_of["group", gid] : gid
}

# plan, and later resources of the same round, allow for what a step will do.
function assume_added(database, key, id) {
	if (verifying) return
	know_id(database, key, id)
	is_local[database, key] = 1
}

function assume_removed(database, key) {
	if (verifying) return
	if (holder_of[database, id_of[database, key]] == key) delete holder_of[database, id_of[database, key]]
	delete id_of[database, key]
}

function owned_elsewhere(database, key) {
	return !((database, key) in is_local)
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
