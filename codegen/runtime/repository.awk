# Comparing package sources.

# The files of a source by their role. schema/repository.go lists the same paths.
function repository_paths(path) {
	split("", path)
	if (package_manager() == "apt") {
		path["source"] = "/etc/apt/sources.list.d/" want("id") ".sources"
		path["priority"] = "/etc/apt/preferences.d/" want("id") ".pref"
		path["key"] = "/etc/apt/keyrings/" want("id") (has("binary") ? ".gpg" : ".asc")
		path["other key"] = "/etc/apt/keyrings/" want("id") (has("binary") ? ".asc" : ".gpg")
	} else {
		path["source"] = "/etc/yum.repos.d/" want("id") ".repo"
		path["key"] = "/etc/pki/rpm-gpg/RPM-GPG-KEY-" want("id")
	}
}

function prepare_Repository(   path, role) {
	repository_paths(path)
	for (role in path) declare_path(path[role])
	compared_paths[path["key"]] = 1
}

function compare_Repository(   path, is_wanted) {
	if (!has_package_manager()) return
	repository_paths(path)
	is_wanted = want("state") == "present"
	if (is_wanted && package_manager() == "apt" && !has_apt_suite()) return
	if (!find_own_file(path["source"], 0)) return
	if (is_wanted != (found_kind != "")) change_presence(want("state"))
	if (!is_wanted) drop_signing_keys(path)
	if (has("content")) keep_signing_key(path["key"])
	if ("priority" in path) keep_lines("priority", path["priority"], has("priority") ? apt_preference() : "")
	keep_lines("source", path["source"], !is_wanted ? "" : package_manager() == "apt" ? apt_source(path["key"]) : dnf_source(path["key"]))
	if (step_count && !verifying) step("forget_state", arg("index-refreshed"))
}

# One malformed source would stop apt for every package.
function has_apt_suite() {
	if (!has("suite")) return give_up("apt needs a suite; a flat repository has the suite ./")
	if (want("suite") ~ /\/$/) return !has("components") || give_up("a suite that ends in / takes no components")
	return has("components") || give_up("apt needs components, such as [main], unless the suite ends in /")
}

function apt_source(key_path) {
	return "Types: deb\nURIs: " want("url") "\nSuites: " want("suite") \
		(has("components") ? "\nComponents: " want("components") : "") \
		(has("content") ? "\nSigned-By: " key_path : "\nTrusted: yes") \
		(want("enabled") == "false" ? "\nEnabled: no" : "")
}

# apt can pin by the name of a server, but not by a whole URL.
function apt_preference(   server) {
	server = want("url") ~ /^file:/ ? "" : want("url")
	sub("^[a-z]+://([^/@]*@)?", "", server)
	sub("(:[0-9]+)?(/.*)?$", "", server)
	return "Package: *\nPin: origin \"" server "\"\nPin-Priority: " want("priority")
}

function dnf_source(key_path) {
	return "[" want("id") "]\nname=" want("id") "\nbaseurl=" want("url") "\nenabled=" (want("enabled") == "false" ? 0 : 1) \
		(has("content") ? "\ngpgcheck=1\ngpgkey=file://" key_path : "\ngpgcheck=0") \
		(has("priority") ? "\npriority=" want("priority") : "")
}

function keep_signing_key(path) {
	if (!find_own_file(path, 1) || found_kind != "" && digest_of(place) == want("sha256") && is_as_root_made_it()) return
	change("signingKey", found_kind == "" ? "" : content_label(digest_of(place)), content_label(want("sha256")))
	write_own_file(want("sha256"), content_call())
}

# A key of this name that the source did not use is somebody else's.
function drop_signing_keys(path,   role, source) {
	source = text_of_lines(path["source"])
	for (role in path) {
		if (role !~ /key/ || !index(source, path[role]) || !find_own_file(path[role], 0) || found_kind == "") continue
		change("signingKey", path[role], "")
		remove_own_file()
	}
}

function observe_Repository(   path) {
	if (!has_package_manager()) return
	repository_paths(path)
	if (find_own_file(path["source"], 0) && show_exists(found_kind != "")) show("source", text_of_lines(path["source"]))
}
