# What files, folders and links have in common: a place, an owner and a mode.

function prepare_placement() {
	declare_path(want("path"))
	if (has("owner")) asked_users[want("owner")] = 1
	if (has("group")) asked_groups[want("group")] = 1
}

# Selects the declared path. Returns 0 if the comparison cannot go on.
function find_place(path) {
	if (!know_paths()) return 0
	if (select_path(path)) return 1
	if (!is_hidden || is_root || mode == "observe") return give_up(path_problem)
	drift("state", "(only root can read this)", want("state"))
	return 0
}

function kind_name(kind) {
	return kind == "-" ? "file" : kind == "d" ? "folder" : kind == "l" ? "link" : "special file"
}

# With replace, a file and a link may take the place of each other.
function has_right_kind(kind) {
	replaces = found_kind != "" && found_kind != kind
	if (!replaces || has("replace") && found_kind ~ /[-l]/) return 1
	return give_up(want("path") " is a " kind_name(found_kind) ", not a " kind_name(kind) \
		(kind != "d" && found_kind ~ /[-l]/ ? "; replace: true would set it aside" : ""))
}

function has_parent(path) {
	if (folder != "") return 1
	if (!may_come_with_packages(parent_of(path))) return give_up("the folder " parent_of(path) " does not exist; declare it as a Directory")
	assume_folder(parent_of(path))
	return select_path(path)
}

function assume_folder(path) {
	if (resolve_folder(parent_of(path)) == "") assume_folder(parent_of(path))
	assume_path(place_of(path), "d 755 0 0 0 1")
}

# Returns the id that the field declares, else the fallback, or "" on failure.
function declared_id_or(field, database, fallback) {
	if (!has(field)) return fallback
	if (want(field) ~ /^[0-9]+$/) return want(field)
	return know_accounts() && is_there(database, want(field)) ? id_of[database, want(field)] : ""
}

# Sets new_owner, new_group and new_mode. What is not declared stays as it is.
function choose_access(is_new, default_mode,   parent) {
	split(stat_of[folder], parent, " ")
	new_owner = declared_id_or("owner", "passwd", is_new ? "0" : found_owner)
	new_group = declared_id_or("group", "group", !is_new ? found_group : parent[2] ~ /^[2367]...$/ ? parent[4] "" : "0")
	new_mode = has("mode") ? want("mode") : is_new ? default_mode : found_mode
	return new_owner != "" && new_group != ""
}

# Records how the chosen access differs, and returns whether it does.
function compare_access() {
	if (new_owner != found_owner) change("owner", user_name(found_owner), has("owner") ? want("owner") : user_name(new_owner))
	if (new_group != found_group) change("group", group_name(found_group), has("group") ? want("group") : group_name(new_group))
	if (new_mode != found_mode) change("mode", found_mode, new_mode)
	return new_owner != found_owner || new_group != found_group || new_mode != found_mode
}

function access_args() {
	return arg(new_owner ":" new_group) arg(new_mode)
}

function enter_stage() {
	step("enter_stage", arg(folder) arg(is_exposed[folder] ? 1 : 0))
}

function set_aside() {
	note("the " kind_name(found_kind) " that was there is set aside under " state_dir "/reclaimed")
	step("hold", arg(base))
	step("set_aside", arg(base))
}

function put_in_place(kind) {
	step("put_in_place", arg("./" base))
	assume_access(kind)
}

function assume_access(kind) {
	assume_path(place, kind " " new_mode " " new_owner " " new_group " 0 1")
}

function plan_entry_removal() {
	if (found_kind == "") return
	change_presence("absent")
	if (replaces) {
		enter_stage()
		set_aside()
	}
	step("remove_entry", arg(folder) arg(base))
	assume_path(place, "missing")
}

# Returns whether there is anything more to show.
function observe_placement() {
	if (!find_place(want("path")) || !show_exists(found_kind != "")) return 0
	show("kind", kind_name(found_kind))
	show("owner", user_name(found_owner))
	show("group", group_name(found_group))
	if (found_kind == "l") show("target", target_of[place])
	else show("mode", found_mode)
	return 1
}
