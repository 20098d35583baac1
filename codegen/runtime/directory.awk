# Comparing folders, and reclaiming what strayed into them.

function prepare_Directory() {
	prepare_placement()
	if (want("state") == "present") managed_folders[want("path")] = 1
}

function compare_Directory() {
	if (!find_place(want("path")) || !has_right_kind("d")) return
	if (want("state") == "absent") return plan_folder_removal()
	if (!has_parent(want("path")) || !choose_access(found_kind == "", "0755")) return
	if (found_kind == "") creates("owner group mode")
	if (found_kind == "" || compare_access()) plan_folder()
}

function plan_folder() {
	if (found_kind == "d") {
		step("change_folder", arg(place) access_args())
		return assume_access("d")
	}
	enter_stage()
	step("stage_folder", arg(base))
	step("set_access", arg("./" base) access_args())
	put_in_place("d")
}

function plan_folder_removal(   patterns, is_home) {
	if (found_kind == "") return
	if (has_mount_within(place)) return give_up("a file system is mounted at or below " want("path"))
	ask_for_all_entries(place, patterns)
	list_entries(patterns)
	is_home = want("path") in leaver_homes
	if (entry_count[place]) {
		if (!has("recursive") && !is_home) return give_up("it is not empty; recursive: true would delete what it holds")
		if (!has("recursive") && is_on_network(place)) return give_up("it is a home on a network file system, which other hosts may use; recursive: true would delete it")
		if (!may_delete_tree()) return
		note("everything inside " want("path") " is deleted with it")
	}
	change_presence("absent")
	step(entry_count[place] ? "remove_tree" : "remove_folder", arg(folder) arg(base))
	assume_path(place, "missing")
}

function is_vital(path) {
	return path ~ /^(\/usr)?\/[^\/]*$/ || path ~ /^\/var\/(lib|log)$/
}

function may_delete_tree(   user, field, home) {
	if (is_vital(place) || is_vital(want("path"))) return give_up("the system needs " want("path") ", so it is never deleted with its contents")
	if (!know_accounts()) return 0
	for (user in passwd_row) {
		if (!account_exists("passwd", user) || split(passwd_row[user], field, ":") < 6 || field[6] !~ /^\/./) continue
		sub(/\/+$/, "", field[6])
		home = place_of_home(field[6])
		if (is_within(home, place) || is_within(field[6], want("path"))) return give_up("it holds the home of " user ", who still exists")
	}
	return 1
}

# Looks at no home itself, since that could mount every one of them.
function place_of_home(home) {
	if (!(parent_of(home) in home_parents)) home_parents[parent_of(home)] = resolve_folder(parent_of(home))
	return child_of(home_parents[parent_of(home)], base_of(home))
}

function is_within(path, outer) {
	return index(path "/", outer == "/" ? "/" : outer "/") == 1
}

function read_mounts(   count, i, field) {
	if (know_mounts++) return
	count = read_file("/proc/self/mounts")
	for (i = 1; i <= count; i++) {
		split(output[i], field, " ")
		gsub(/\\040/, " ", field[2])
		gsub(/\\134/, "\\", field[2])
		mounted_type[field[2]] = field[3]
	}
}

function has_mount_within(path,   point) {
	read_mounts()
	for (point in mounted_type) if (is_within(point, path)) return 1
	return 0
}

function is_on_network(path) {
	read_mounts()
	while (path != "/" && !(path in mounted_type)) path = parent_of(path)
	return path in mounted_type && mounted_type[path] ~ /^(nfs|cifs|smb|ceph|gluster|lustre|afs|9p|gpfs|beegfs|ocfs2|gfs2|virtiofs|fuse(\.|$))/
}

function observe_Directory() {
	observe_placement()
}

function prepare_Reclaim() {
	reclaim_globs[want("path")] = want("reclaim")
}

function list_strays(   path, real, glob, i, patterns) {
	for (path in reclaim_globs) {
		if ((real = place_of(path)) == "" || stat_of[real] !~ /^d/) continue
		for (i = split(reclaim_globs[path], glob, "\n"); i > 0; i--) patterns[child_of(real, glob[i])] = 1
	}
	list_entries(patterns)
	for (i in entry_count) stray_count[i] = entry_count[i]
	for (i in entry) stray[i] = entry[i]
}

function compare_Reclaim(   i, path, strays, names) {
	if (!find_place(want("path")) || found_kind != "d") return
	if (!know_strays++) list_strays()
	folder = resolve_folder(place)
	for (i = 1; i <= stray_count[folder]; i++) {
		path = stray[folder, i]
		if (!entry_is_plain[path] || is_declared(path) || path in strays) continue
		strays[path] = 1
		names[base_of(path)] = 1
		enter_stage()
		step("reclaim", arg(escaped(base_of(path))))
	}
	if (sorted_names(names) == "") return
	change("reclaim", sorted_names(names), "")
	note("these are set aside under " state_dir "/reclaimed")
}

# Spells a name in the way that printf %b undoes.
function escaped(text,   done) {
	while (match(text, /[\001-\037\\]/)) {
		done = done substr(text, 1, RSTART - 1) sprintf("\\0%03o", byte_at(text, RSTART))
		text = substr(text, RSTART + 1)
	}
	return done text
}
