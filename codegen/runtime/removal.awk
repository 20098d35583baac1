# Removing a user, and keeping the group of its name.

function plan_user_removal(   kept) {
	split(recall("group-of." name), kept, " ")
	if (user_exists && owned_elsewhere("passwd", name)) {
		if (!verifying) return give_up(elsewhere_message("this user"))
		fail("the local account is gone, but " elsewhere_message("a user of the same name"))
	} else if (user_exists) {
		if (is_busy(found_uid)) return give_up("it cannot be removed while it has running processes")
		change_presence("absent")
		note_what_stays()
		remember_id("passwd", found_uid)
		if (id_of["group", name] == found_gid) protect_own_group(kept)
		step("remove_user", arg(name))
		assume_removed("passwd", name)
	} else if (kept[1] != "" && !account_exists("group", name)) {
		change("group", "missing", name)
		assume_added("group", name, kept[1])
	}
	if (kept[1] != "") step("restore_group", arg(name) arg(kept[1]) arg(kept[2]))
}

# groupadd can put a group back, but not with its password or administrators.
function protect_own_group(kept,   field) {
	read_gshadow()
	split(gshadow_row[name], field, ":")
	kept[1] = found_gid
	if ((field[2] !~ /^[!*]*$/ || field[3] != "") && !index(listed_groups["root"] ",", "," name ",")) kept[2] = "guarded"
	remember("group-of." name, kept[1] " " kept[2])
	if (kept[2] != "") step("guard_group", arg(name))
}

function note_what_stays(   count, i, kept) {
	prepare_all()
	count = capture("for p in " quoted(found_home) " " quoted("/var/mail/" name) "; do [ -e \"$p\" ] && printf \"%s\\n\" \"$p\"; done")
	for (i = 1; i <= count; i++) {
		if (output[i] in declared_paths && declared_paths[output[i]] == "absent") continue
		kept = joined(kept, ", ", (output[i] == found_home ? "home " : "mail spool ") output[i])
	}
	if (account_exists("group", name) && !(name in unwanted_groups)) kept = joined(kept, ", ", "group " name)
	note("these stay: " joined(kept, ", ", "any files of uid " found_uid))
}
