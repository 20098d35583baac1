# Choosing ids. The shadow tools would hand out one that is declared further
# down, or that a removed account still owns files under.

function declare_id(database, field) {
	if (!has(field)) return
	declared_id[database, want(field)] = name
	ask_for_account(database, want(field))
}

# A group that its user is about to make counts as made.
function expect_gid(gid) {
	if (gid + 0 > highest_expected_gid && gid + 0 <= login_setting("GID_MAX", 60000)) highest_expected_gid = gid + 0
}

# Returns the declared id or a free one. Returns "" on failure.
function id_for_new(database, field, as_gid_too,   id) {
	id = has(field) ? want(field) : allocate_id(database, as_gid_too)
	if (!know_accounts()) return ""
	if (!((database, id) in holder_of)) return id
	give_up(field " " id " is held by " (database == "passwd" ? "user " : "group ") holder_of[database, id])
	return ""
}

# A name gets the id that it last had here. Otherwise system ids count down
# from the top of their range, and others up from the highest in use.
function allocate_id(database, as_gid_too,   id, low, high, range, tries) {
	id = remembered_id(database, name)
	if (id != "" && is_free(database, id)) return id
	low = id_limit(database, "MIN")
	high = id_limit(database, "MAX")
	range = database has("system")
	if (!(range in next_id)) next_id[range] = has("system") ? high : highest_id(database, low, high) + 1
	for (tries = high - low; tries >= 0; tries--) {
		if (next_id[range] > high || next_id[range] < low) next_id[range] = has("system") ? high : low
		id = sprintf("%.0f", next_id[range])
		if (is_unclaimed(id) && is_free(database, id) && (!as_gid_too || is_free("group", id) || id == id_of["group", name])) return id
		next_id[range] += has("system") ? -1 : 1
	}
	give_up("no id is free between " low " and " high)
	return ""
}

function is_unclaimed(id) {
	return !(("passwd", id) in declared_id || ("group", id) in declared_id)
}

function is_free(database, id) {
	look_up_id(database, id)
	read_remembered_ids()
	if ((database, id) in last_holder && last_holder[database, id] != name) return 0
	return id != "65535" && !((database, id) in holder_of || (database, id) in declared_id)
}

# The highest local id in a range, or one below the range. A directory hands out those above its own.
function highest_id(database, low, high,   key, part, highest) {
	highest = database == "group" && highest_expected_gid >= low ? highest_expected_gid : low - 1
	for (key in holder_of) {
		split(key, part, SUBSEP)
		if (part[1] != database || part[2] + 0 <= highest || part[2] + 0 > high) continue
		if (!owned_elsewhere(database, holder_of[key] "")) highest = part[2] + 0
	}
	return highest
}

function id_limit_name(database, end) {
	return (has("system") ? "SYS_" : "") (database == "passwd" ? "UID_" : "GID_") end
}

function id_limit(database, end,   lowest_login) {
	lowest_login = login_setting(database == "passwd" ? "UID_MIN" : "GID_MIN", 1000)
	if (has("system")) return login_setting(id_limit_name(database, end), end == "MIN" ? 101 : lowest_login - 1)
	return end == "MIN" ? lowest_login : login_setting(id_limit_name(database, end), 60000)
}

function login_setting(key, fallback,   i, word) {
	if (first_time("login settings")) {
		i = read_file("/etc/login.defs")
		for (i = i < 0 ? read_file("/usr/etc/login.defs") : i; i > 0; i--) {
			if (split(output[i], word, " ") > 1 && !(word[1] in login_settings)) login_settings[word[1]] = word[2]
		}
	}
	return key in login_settings ? setting_number(login_settings[key] "") : fallback
}

# login.defs(5) allows octal and hexadecimal, and the tools drop quotes.
function setting_number(text,   radix, value) {
	gsub(/"/, "", text)
	if (text !~ /^0/) return text + 0
	radix = sub(/^0[xX]/, "", text) ? 16 : 8
	for (value = 0; text != ""; text = substr(text, 2)) value = value * radix + index("123456789abcdef", tolower(substr(text, 1, 1)))
	return value
}

function read_remembered_ids(   count, i, word) {
	if (has_read_ids++) return
	count = read_file(state_dir "/ids")
	for (i = 1; i <= count; i++) {
		if (split(output[i], word, " ") != 3) continue
		last_id[word[1], word[2]] = word[3] ""
		last_holder[word[1], word[3]] = word[2]
	}
}

function remembered_id(database, key) {
	read_remembered_ids()
	return (database, key) in last_id ? last_id[database, key] : ""
}

function remember_id(database, id) {
	if (remembered_id(database, name) != id) step("remember_id", arg(database) arg(name) arg(id))
	last_holder[database, id] = name
	last_id[database, name] = id
}

# A fixed id that differs is only reported, since changing it would orphan files.
function compare_id(database, field) {
	if (!has(field) || want(field) == id_of[database, name]) return
	drift(field, id_of[database, name] "", want(field))
	if (owned_elsewhere(database, name)) fail(elsewhere_message("this " tolower(type)))
}
