# Making homes.

function default_home(user,   count, i) {
	if (home_base == "") {
		home_base = "/home"
		count = read_file("/etc/default/useradd")
		for (i = 1; i <= count; i++) if (sub(/^HOME=/, "", output[i])) home_base = output[i]
	}
	return child_of(home_base, user)
}

# The home as it will be once the User is settled.
function home_to_be(   field) {
	if (has("home")) return want("home")
	if (!(name in passwd_row)) return default_home(name)
	split(passwd_row[name], field, ":")
	sub(/\/+$/, "", field[6])
	return field[6] ~ /^\// ? field[6] : "/"
}

function plan_home(uid, gid,   home) {
	if (!know_paths()) return
	if (!select_path(home = home_to_be())) {
		if (is_hidden && !is_root) return report_unreadable("createHome")
		return fail(path_problem)
	}
	if (found_kind != "") return
	if (folder == "") return fail("the home cannot be made, since " parent_of(home) " does not exist; declare it as a Directory")
	change("createHome", "", home)
	new_owner = uid
	new_group = gid
	new_mode = "0700"
	enter_stage()
	step("stage_home", arg(base) arg(uid ":" gid))
	step("set_access", arg("") arg(new_mode) arg("./" base))
	put_in_place("d")
	if (!verifying) skeleton_of[place] = "/etc/skel"
}
