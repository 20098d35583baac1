# Comparing groups.

function prepare_Group() {
	asked_groups[name] = 1
	declare_id("group", "gid", asked_groups)
	if (want("state") == "absent") unwanted_groups[name] = 1
}

function compare_Group() {
	if (!know_accounts()) return
	if (!account_exists("group", name)) {
		if (want("state") == "present") plan_new_group()
	} else if (want("state") == "absent") {
		plan_group_removal(id_of["group", name])
	} else {
		compare_id("group", "gid")
		plan_group_completion()
	}
}

function plan_new_group(   gid) {
	prepare_all()
	if ((gid = id_for_new("group", "gid")) == "") return
	creates("gid")
	remember_id("group", gid)
	if (can_come_with_user()) phase[current] = "delegated"
	else step("add_group", (has("system") ? arg("--system") : "") flag("--gid", gid) arg(name))
	assume_added("group", name, gid)
}

# useradd can make a user and its group in one call, which saves 40% of the
# time, provided that nothing before the user could miss the group.
function can_come_with_user(   user) {
	if (mode != "apply" || verifying || !(name in own_group_users) || account_exists("passwd", name)) return 0
	user = own_group_users[name]
	while (ref[leading_accounts + 1] ~ /^(Group|User)\[/) leading_accounts++
	return phase[user] == "" && user <= leading_accounts && first_dependent(ref[current]) == user
}

# Mends only a group that an earlier run was making.
function plan_group_completion() {
	read_gshadow()
	if (name in gshadow_row || name in needs_no_gshadow || gshadow_rows <= 0 || owned_elsewhere("group", name)) return
	if (remembered_id("group", name) != id_of["group", name]) return
	change("gshadow", "missing", "present")
	step("complete_group", arg(name))
	needs_no_gshadow[name] = 1
}

function read_gshadow(   i) {
	if (gshadow_rows != "") return
	for (i = gshadow_rows = read_file("/etc/gshadow"); i > 0; i--) gshadow_row[first_field(output[i])] = output[i]
}

function plan_group_removal(gid,   user) {
	if (owned_elsewhere("group", name)) return give_up(elsewhere_message("this group"))
	if ((user = primary_user_of(gid)) != "") return give_up("it is still the primary group of " user)
	change_presence("absent")
	remember_id("group", gid)
	step("remove_group", arg(name))
	assume_removed("group", name)
}

function primary_user_of(gid,   user) {
	if (!knows_primary_users) {
		split("", primary_user)
		for (user in primary_gid) {
			if (account_exists("passwd", user) && user > primary_user[primary_gid[user]]) primary_user[primary_gid[user]] = user
		}
	}
	knows_primary_users = 1
	return primary_user[gid]
}

function observe_Group() {
	if (know_accounts() && show_exists(account_exists("group", name))) show_id("gid", id_of["group", name])
}
