# Comparing links.

function prepare_Symlink() {
	prepare_placement()
}

# Any change makes a new link, since chown could meet a swapped one.
function compare_Symlink(   is_new) {
	if (!find_place(want("path")) || !has_right_kind("l")) return
	if (want("state") == "absent") return plan_entry_removal()
	is_new = found_kind != "l"
	if (!has_parent(want("path")) || !choose_access(is_new, "0777")) return
	if (replaces) change("kind", kind_name(found_kind), "link")
	if (is_new) creates("target owner group")
	else if (!(differs("target", target_of[place]) + compare_access())) return
	enter_stage()
	step("stage_link", arg(base) arg(want("target")))
	step("set_access", arg(new_owner ":" new_group) arg("") arg("./" base))
	if (replaces) set_aside()
	put_in_place("l")
	if (!verifying) target_of[place] = want("target")
}

function observe_Symlink() {
	observe_placement()
}
