# Setting aside what strayed into a drop-in folder.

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

function compare_Reclaim(   i, path, strays, names, parent) {
	if (!find_place(want("path")) || inode["kind"] != "d") return
	if (first_time("strays")) list_strays()
	parent = resolve_folder(place)
	for (i = 1; i <= stray_count[parent]; i++) {
		path = stray[parent, i]
		if (!entry_is_plain[path] || is_declared(path) || path in strays) continue
		strays[path] = 1
		names[base_of(path)] = 1
		plan_setting_aside(parent, base_of(path))
	}
	if (sorted_names(names) == "") return
	change("reclaim", sorted_names(names), "")
	note("these are set aside under " state_dir "/reclaimed")
}
