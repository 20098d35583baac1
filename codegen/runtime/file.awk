# Comparing files.

function prepare_File(   secret, i) {
	prepare_placement()
	if (has("content") || has("secretRef") || mode == "observe") compared_paths[want("path")] = 1
	if (has("secrets")) for (i = split(want("secrets"), secret, ","); i > 0; i--) ask_for_secret(secret[i])
	if (has("secretRef")) copied_secrets[secret_path(want("secretRef"))] = 1
}

function compare_File(   is_new) {
	if (!find_place(want("path")) || !has_right_kind("-")) return
	if (want("state") == "absent") return plan_entry_removal()
	is_new = found_kind != "-"
	if (!has_parent(want("path")) || !choose_access(is_new, has("sensitive") ? "0600" : "0644")) return
	if (has("secrets")) if (!secrets_are_usable()) return
	if (has("sensitive")) if (!is_new && !keeps_content_private()) return
	if (is_new) plan_new_file()
	else plan_file_changes()
}

# Whoever may write to the folder could have put a file of their own there.
function keeps_content_private(   parent) {
	if (!has("mode") && found_mode ~ /[4-7]$/) return give_up("it is sensitive, but others can read it; declare a mode such as \"0600\"")
	split(stat_of[folder], parent, " ")
	if (has("owner") || !is_exposed[folder] || found_owner == "0" || found_owner == parent[3]) return 1
	return give_up("it is sensitive, but belongs to " user_name(found_owner) " in a folder that others can write to; declare an owner")
}

function declared_digest() {
	if (has("secretRef")) return digest_of(secret_path(want("secretRef")))
	if (has("secrets") && is_root && length(filled_digest[current] "") != 64) give_up("its secrets could not be filled in")
	return has("secrets") ? filled_digest[current] : want("sha256")
}

function content_call() {
	if (has("secretRef")) return arg("whole_secret") arg(want("secretRef"))
	return arg(has("content") ? want("content") : "true")
}

# Even a digest would let a short secret be guessed.
function content_label(sum) {
	return has("secrets") ? "(secret)" : "sha256:" substr(sum, 1, 12)
}

function plan_new_file() {
	if (replaces) change("kind", kind_name(found_kind), "file")
	creates("owner group mode")
	if (has("content") || has("secretRef")) change("content", "", content_label(want("sha256")))
	if (has("content")) ask_for_diff("/dev/null")
	# A batch would go ahead even if the restart could not be written down.
	if (replaces || !has("sha256") || has("sensitive") || has("validate") || has("notify")) return plan_write()
	plan_plain_file()
}

# Alike files are made together, 200 at a time, so that each starts no process.
function plan_plain_file(   call) {
	call = arg(folder) arg(is_exposed[folder] ? 1 : 0) access_args()
	alike_files[call]++
	step_together("create_files" arg(int(alike_files[call] / 200)) call, want("content") ":" want("sha256") ":" base)
	assume_access("-")
}

function plan_file_changes(   access_differs, content_differs) {
	# As chown does: the new owner must not run what the old one wrote.
	if (!has("mode") && (new_owner != found_owner || new_group != found_group)) new_mode = substr(new_mode, 1, 1) % 2 substr(new_mode, 2)
	if (has("validate")) if (awaits_rollback()) return change("content", "(unchecked, from a run that was stopped)", content_label(want("sha256")))
	if (has("content") || has("secretRef")) content_differs = compare_content()
	if (!content_differs && is_exposed[folder] && found_links > 1 && new_owner new_group new_mode != found_owner found_group found_mode) {
		if (!has("content") && !has("secretRef")) return give_up("it has other hard links, and a user other than root could have made this one")
		content_differs = 1
	}
	access_differs = compare_access()
	if (content_differs) plan_write()
	else if (access_differs) plan_access_change()
}

# Only plan meets such a file, since apply starts by putting the old one back.
function awaits_rollback(   i, stages, stage) {
	if (mode != "plan" || is_exposed[folder]) return 0
	for (i = read_file(state_dir "/stage"); i > 0; i--) if (parent_of(output[i]) == folder) stages[output[i]] = 1
	for (stage in stages) if (read_file(stage "/.datum-unchecked") > 0 && output[1] == base) return 1
	return 0
}

function compare_content(   found) {
	found = digest_of(place)
	if (found != "" && found == declared_digest() || state[current] != "") return 0
	if (!is_root && (found == "" || has("secrets"))) {
		drift("content", "(only root can read this)", content_label(want("sha256")))
		return 0
	}
	change("content", found == "" ? counted(found_size, "byte") : content_label(found), content_label(want("sha256")))
	if (has("content")) ask_for_diff(origin_of(place))
	return 1
}

function ask_for_diff(path) {
	if (!diff) return
	if (has("sensitive")) note("no diff, since the file is sensitive")
	else if (has("binary")) note("no diff, since the content is not text")
	else if (is_exposed[folder] && path != "/dev/null") note("no diff, since a user other than root can write to the folder")
	else if (may_ask_for_details()) add_step("show_diff", arg(path) content_call())
}

function plan_write() {
	stage_file(has("secrets") ? "" : want("sha256"), content_call())
	if (has("validate")) return install_validated_file()
	install_file()
}

# nginx can check only its whole configuration, so that file must be in place first.
function install_validated_file(   check) {
	check = arg(want("validate")) arg(base) arg(has("sensitive"))
	if (want("validate") == "nginx") step("prepare_rollback", arg(base))
	else step("validate", check)
	install_file()
	if (want("validate") == "nginx") step("validate_in_place", check)
}

function stage_file(sum, call) {
	enter_stage()
	if (found_kind == "-" || has("sensitive")) step("start_without_acl", arg(base))
	step("stage_file", arg(base) arg(sum) call)
	if (found_kind == "-") step("hold", arg(base))
	# An ACL on a file that another user put there would let them read the secret.
	if (found_kind == "-" && !(has("sensitive") && is_exposed[folder])) step("copy_attributes", arg(base))
	step("set_access", access_args() arg("./" base))
}

function install_file() {
	if (found_kind == "l") set_aside()
	if (found_kind == "-" && !has("sensitive")) step("keep_original", arg(base) arg(state[current] ""))
	put_in_place("-")
}

function plan_access_change() {
	if (is_exposed[folder]) {
		enter_stage()
		step("hold", arg(base))
		step("set_held_access", arg(base) access_args())
	} else {
		step("set_access", access_args() arg(place))
	}
}

function observe_File() {
	if (!observe_placement() || found_kind != "-") return
	show_id("size", found_size)
	if (has("secrets")) return
	if (digest_of(place) != "") show("content", "sha256:" digest_of(place))
	else if (state[current] == "") note("its content is too large to digest, or only root can read it")
}
