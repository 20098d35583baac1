# Comparing the supplementary groups of a user.

# Checked before anything changes: usermod would pass over a group of another
# name service without a word, and still drop the other memberships.
function has_usable_groups(   group, count, i) {
	if (has("primaryGroup") && !makes_own_group && !is_there("group", want("primaryGroup"))) return 0
	count = split(joined(want("groups"), ",", want("memberOf")), group, ",")
	for (i = 1; i <= count; i++) {
		if (makes_own_group && group[i] == name) continue
		if (!is_there("group", group[i])) return 0
		if (!owned_elsewhere("group", group[i]) || is_primary_to_be(group[i])) continue
		if (!index(listed_groups[name] ",", "," group[i] ",")) return give_up(elsewhere_message("the members of group " group[i]))
	}
	return 1
}

function is_primary_to_be(group) {
	if (has("primaryGroup")) return id_of["group", group] == id_of["group", want("primaryGroup")]
	return account["exists"] ? id_of["group", group] == account["gid"] : group == name
}

# Fills a set with the names in a list. The primary group counts on neither side.
function supplementary(names, gid, set,   group, i) {
	for (i = split(names, group, ","); i > 0; i--) {
		if (group[i] != "" && id_of["group", group[i]] "" != gid) set[group[i]] = 1
	}
}

function compare_memberships(gid,   found, wanted) {
	groups_to_leave = ""
	if (!has("groups") && !has("memberOf")) return
	supplementary(listed_groups[name] "", gid, found)
	if (!has("groups")) supplementary(listed_groups[name] "", gid, wanted)
	supplementary(want("groups") "," want("memberOf"), gid, wanted)
	if (has("notMemberOf")) drop_names(want("notMemberOf"), wanted)
	if (makes_own_group) delete wanted[name]
	if (!account["exists"] || !same_names(found, wanted)) plan_memberships(found, wanted)
}

function same_names(left, right,   key) {
	for (key in left) if (!(key in right)) return 0
	for (key in right) if (!(key in left)) return 0
	return 1
}

function plan_memberships(found, wanted,   field, local, group, joining, leaving, reachable) {
	field = has("groups") ? "groups" : "memberOf"
	add_names(local_groups_of(name), local)
	for (group in wanted) {
		reachable[group] = 1
		if (!(group in found)) joining[group] = 1
	}
	for (group in found) {
		if (group in wanted) continue
		if (group in local) leaving[group] = 1
		else reachable[group] = 1
	}
	if (!same_names(found, reachable)) change(field, sorted_names(found), sorted_names(reachable))
	if (!same_names(reachable, wanted)) {
		drift(field, sorted_names(reachable), sorted_names(wanted))
		note("another name service holds the memberships that remain")
	}
	pass_memberships(local, joining, leaving)
}

# A new account inherits the member lists that still hold its name, whatever
# useradd is told. Even an empty list overrides the default groups of useradd.
function pass_memberships(local, joining, leaving,   names, group) {
	names = sorted_names(joining)
	groups_to_leave = sorted_names(leaving)
	if (!account["exists"]) {
		pass_flags(flag("--groups", names))
	} else if (has("groups") && names groups_to_leave != "") {
		for (group in local) if (!(group in leaving)) joining[group] = 1
		pass_flags(flag("--groups", sorted_names(joining)))
		groups_to_leave = ""
	} else if (names != "") {
		pass_flags(arg("--append") flag("--groups", names))
	}
}

function leave_groups(   group, count, i) {
	count = split(groups_to_leave, group, ",")
	for (i = 1; i <= count; i++) run("gpasswd", flag("--delete", name) arg(group[i]))
}

function plan_leaving_all_groups(   local) {
	supplementary(local_groups_of(name), account["gid"], local)
	if (sorted_names(local) == "") return
	change("groups", sorted_names(local), "")
	pass_flags(flag("--groups", ""))
}

function note_inherited_groups(   inherited) {
	add_names(local_groups_of(name), inherited)
	drop_names(groups_to_leave "," want("groups") "," want("memberOf"), inherited)
	if (sorted_names(inherited) != "") note("it inherits the groups that still list its name: " sorted_names(inherited))
}

# A name that has no account would hand its groups to the next account of that name.
function plan_leaving_stale_lists(   stale) {
	add_names(local_groups_of(name), stale)
	if ((groups_to_leave = sorted_names(stale)) == "") return
	change("groups", groups_to_leave, "")
	leave_groups()
}
