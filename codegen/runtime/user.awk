# Comparing users. The parts of a comparison add to user_flags, so that one
# call of useradd or usermod makes all the changes.

function prepare_User() {
	asked_users[name] = asked_groups[name] = 1
	declare_id("passwd", "uid", asked_users)
	add_names(want("primaryGroup") "," want("groups") "," want("memberOf"), asked_groups)
	if (has("groups") || has("memberOf") || mode == "observe") asked_members[name] = 1
	if (want("state") == "present" && (!has("primaryGroup") || want("primaryGroup") == name)) own_group_users[name] = current
	if (want("state") == "absent") leaver_homes[has("home") ? want("home") : "/home/" name] = 1
	if (has("createHome")) ask_for_path(home_to_be())
	if (has("passwordRef")) ask_for_secret(want("passwordRef"))
}

function compare_User() {
	if (!know_accounts()) return
	select_account(name)
	if (want("state") == "absent") return plan_user_removal()
	if (has("passwordRef")) if (!read_declared_hash()) return
	if (!user_exists) prepare_all()
	makes_own_group = !user_exists && name in own_group_users && !account_exists("group", name) && \
		(!has("primaryGroup") || own_group_is_delegated())
	if (!has_usable_groups()) return
	if (user_exists) plan_user_changes()
	else plan_new_user()
}

function select_account(user,   field) {
	user_flags = ""
	user_exists = account_exists("passwd", user)
	split(user in passwd_row ? passwd_row[user] : "", field, ":")
	found_uid = field[3] ""
	found_gid = field[4] ""
	found_comment = field[5]
	found_home = field[6]
	found_shell = field[7]
	# usermod drops a final slash, and useradd keeps it.
	if (found_home != "/") sub(/\/+$/, "", found_home)
	select_login(user, field[2])
}

function pass_if_differs(field, found, option) {
	if (differs(field, found)) user_flags = user_flags flag(option, want(field))
}

function plan_new_user(   uid, gid) {
	if (!may_use_own_group() || (uid = id_for_new("passwd", "uid")) == "") return
	if ((gid = new_user_gid(uid)) == "" || !know_accounts()) return
	creates("uid primaryGroup")
	user_flags = (has("system") ? arg("--system") : "") flag("--uid", uid) arg("--no-create-home") primary_group_flags(uid, gid)
	compare_memberships(gid)
	pass_if_differs("home", "", "--home-dir")
	pass_if_differs("shell", "", "--shell")
	pass_if_differs("comment", "", "--comment")
	plan_new_login()
	remember_id("passwd", uid)
	if (makes_own_group) remember_id("group", gid)
	step("add_user", user_flags arg(name))
	finish_user()
	assume_added("passwd", name, uid)
	assume_account(name, uid, gid, home_to_be())
	if (has("createHome")) plan_home(uid, gid)
	if (makes_own_group) assume_added("group", name, gid)
}

# A user called sudo or docker must not gain that group by its name alone.
function may_use_own_group(   gid) {
	if (has("primaryGroup")) return 1
	if (name in unwanted_groups) return give_up("group " name " is declared absent; set primaryGroup")
	if (makes_own_group || has("system") || ("Group[" name "]") in number_of) return 1
	gid = id_of["group", name]
	if (gid + 0 >= id_limit("group", "MIN") && gid != "65534") return 1
	return give_up("the system group " name " exists and is not declared; set primaryGroup")
}

function own_group_is_delegated() {
	return ("Group[" name "]") in number_of && phase[number_of["Group[" name "]"]] == "delegated"
}

function new_user_gid(uid) {
	if (own_group_is_delegated()) {
		if (remembered_id("group", name) == "") give_up("the gid for its group could not be recorded in " state_dir)
		return remembered_id("group", name)
	}
	if (!makes_own_group) return id_of["group", has("primaryGroup") ? want("primaryGroup") : name]
	return is_free("group", uid) ? uid : allocate_id("group", 0)
}

# useradd gives its own group the uid only if that lies in the range for gids.
function primary_group_flags(uid, gid) {
	if (!makes_own_group) return flag("--gid", has("primaryGroup") ? want("primaryGroup") : name)
	if (gid == uid && gid + 0 >= id_limit("group", "MIN") && gid + 0 <= id_limit("group", "MAX")) return arg("--user-group")
	return arg("--user-group") flag("--key", id_limit_name("group", "MIN") "=" gid) flag("--key", id_limit_name("group", "MAX") "=" gid)
}

function plan_user_changes(   gid) {
	compare_id("passwd", "uid")
	gid = has("primaryGroup") ? id_of["group", want("primaryGroup")] : found_gid
	if (owned_elsewhere("passwd", name)) return plan_directory_user(gid)
	if (!may_set_password()) return
	plan_user_completion()
	if (has("primaryGroup") && gid != found_gid) plan_primary_group()
	compare_memberships(gid)
	pass_if_differs("shell", found_shell, "--shell")
	pass_if_differs("comment", found_comment, "--comment")
	compare_login()
	change_user()
	finish_user()
	plan_home_change()
	if (user_flags != "" || has("home") && want("home") != found_home) assume_account(name, found_uid, gid, state[current] == "" ? home_to_be() : found_home)
	if (has("createHome")) if (state[current] == "") plan_home(found_uid, gid)
}

function change_user() {
	if (user_flags != "") step("change_user", user_flags arg(name))
}

function finish_user() {
	finish_login()
	leave_groups()
}

function plan_primary_group() {
	change("primaryGroup", group_name(found_gid), want("primaryGroup"))
	note("usermod also moves the files in " found_home " from the old primary group to the new")
	user_flags = user_flags flag("--gid", want("primaryGroup"))
}

# A call of its own, since usermod drops all its flags if the account is busy.
function plan_home_change() {
	if (!has("home") || want("home") == found_home) return
	if (is_busy(found_uid)) {
		if (verifying) change("home")
		return fail("the home cannot be changed while " name " has running processes")
	}
	differs("home", found_home)
	step("change_user", flag("--home", want("home")) arg(name))
}

# useradd writes passwd first, so a killed one may have left out the rest.
function plan_user_completion() {
	if (!account_exists("group", name) && !(("group", found_gid) in holder_of) && remembered_id("group", name) == found_gid) {
		change("group", "missing", name)
		step("add_group", flag("--gid", found_gid) arg(name))
		assume_added("group", name, found_gid)
	} else if (account_exists("group", name)) {
		plan_group_completion()
	}
	if (!lacks_shadow_row) return
	change("shadow", "missing", "present")
	step("change_user", flag("--password", "*") arg(name))
}

# Only the local memberships of such an account can be changed here.
function plan_directory_user(gid) {
	cannot_correct = elsewhere_message("this user")
	if (has("primaryGroup") && gid != found_gid) change("primaryGroup", group_name(found_gid), want("primaryGroup"))
	differs("home", found_home)
	differs("shell", found_shell)
	differs("comment", found_comment)
	compare_login()
	cannot_correct = user_flags = ""
	compare_memberships(found_gid)
	change_user()
	leave_groups()
	if (has("createHome")) if (state[current] == "") plan_home(found_uid, found_gid)
}

function revoke_User() {
	if (want("state") != "absent" && want("locked") != "true" || !know_accounts()) return
	select_account(name)
	if (!user_exists || !(name in passwd_row)) return
	if (!owned_elsewhere("passwd", name) && knows_login) plan_lock()
	if (want("state") == "absent" && state[current] == "failed") plan_leaving_all_groups()
	change_user()
}

function observe_User(   groups) {
	if (!know_accounts()) return
	select_account(name)
	if (!show_exists(user_exists)) return
	show_id("uid", found_uid)
	show("primaryGroup", group_name(found_gid))
	supplementary(listed_groups[name], found_gid, groups)
	show_names("groups", sorted_names(groups))
	show("home", found_home)
	show("shell", found_shell)
	show("comment", found_comment)
	observe_login()
}
