# What File, Directory and Symlink have in common: a path, an owner and a mode.

function prepare_placement() {
	declare_path(want("path"))
	if (has("owner")) ask_for_account("passwd", want("owner"))
	if (has("group")) ask_for_account("group", want("group"))
}

# With replace, a file and a link may take the place of each other.
function has_right_kind(kind) {
	replaces = inode["kind"] != "" && inode["kind"] != kind
	if (!replaces || has("replace") && inode["kind"] ~ /[-l]/) return 1
	return give_up(want("path") " is a " kind_name(inode["kind"]) ", not a " kind_name(kind) \
		(kind != "d" && inode["kind"] ~ /[-l]/ ? "; replace: true would set it aside" : ""))
}

# Returns the id that the field declares, else the fallback, or "" on failure.
function declared_id_or(field, database, fallback) {
	if (!has(field)) return fallback
	if (want(field) ~ /^[0-9]+$/) return want(field)
	return know_accounts() && is_there(database, want(field)) ? id_of[database, want(field)] : ""
}

# What is not declared stays as it is.
function choose_declared_access(is_new, default_mode,   parent, owner, group) {
	split(stat_of[folder], parent, " ")
	owner = declared_id_or("owner", "passwd", is_new ? "0" : inode["owner"])
	group = declared_id_or("group", "group", !is_new ? inode["group"] : parent[2] ~ /^[2367]...$/ ? parent[4] "" : "0")
	choose_access(owner, group, has("mode") ? want("mode") : is_new ? default_mode : inode["mode"])
	return owner != "" && group != ""
}

function plan_entry_removal() {
	if (inode["kind"] == "") return
	change_presence("absent")
	if (!replaces) return plan_unlink()
	note_setting_aside()
	plan_setting_aside(folder, base)
}

# Returns whether there is anything more to show.
function observe_placement() {
	if (!find_place(want("path")) || !show_exists(inode["kind"] != "")) return 0
	show("kind", kind_name(inode["kind"]))
	show("owner", user_name(inode["owner"]))
	show("group", group_name(inode["group"]))
	if (inode["kind"] == "l") show("target", target_of[place] "")
	else show("mode", inode["mode"])
	return 1
}
