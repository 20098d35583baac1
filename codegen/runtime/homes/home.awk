# Making homes.

function homes_on_prepared() {
	if (has("createHome")) ask_for_path(home_to_be())
}

function homes_on_compared() {
	if (has("createHome") && !has_failed() && account_exists("passwd", name)) plan_home(id_of["passwd", name] "", primary_gid[name] "")
}

function plan_home(uid, gid,   home) {
	if (!know_paths()) return
	if (!select_path(home = home_to_be())) {
		if (is_hidden && !is_root) return report_unreadable("createHome")
		return fail(path_problem)
	}
	if (inode["kind"] != "") return
	if (folder == "") return fail("the home cannot be made, since " parent_of(home) " does not exist; declare it as a Directory")
	change("createHome", "", home)
	choose_access(uid, gid, "0700")
	list_work("copy /etc/skel to " described_place())
	step("make_home", place_args() access_args())
	assume_copy_of("/etc/skel")
}
