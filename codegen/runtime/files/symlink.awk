# Comparing links.

function prepare_Symlink() {
	prepare_placement()
}

# Any change makes a new link, since chown could meet a swapped one.
function compare_Symlink(   is_new) {
	if (!find_place(want("path")) || !has_right_kind("l")) return
	if (want("state") == "absent") return plan_entry_removal()
	is_new = inode["kind"] != "l"
	if (!has_parent(want("path")) || !choose_declared_access(is_new, "0777")) return
	if (replaces) change("kind", kind_name(inode["kind"]), "link")
	if (is_new) creates("target owner group")
	else if (!(differs("target", target_of[place] "") + compare_access())) return
	if (replaces) note_setting_aside()
	list_work("link " place " to " want("target") ", owner " described_ids())
	guarded_step("make_link", folder, base, arg(access["owner"] ":" access["group"]) exposure_arg() arg(inode["kind"]) arg(want("target")))
	assume_link(want("target"))
}

function observe_Symlink() {
	observe_placement()
}
