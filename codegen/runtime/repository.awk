# Comparing package sources.

# The files of a source by their role.
function repository_paths(path) {
	split("", path)
	if (package_manager() == "apt") {
		path["source"] = repository_path("apt source")
		path["priority"] = repository_path("apt priority")
		path["key"] = repository_path(has("binary") ? "apt binary key" : "apt text key")
		path["other key"] = repository_path(has("binary") ? "apt text key" : "apt binary key")
	} else {
		path["source"] = repository_path("dnf source")
		path["key"] = repository_path("dnf key")
	}
}

function prepare_Repository(   path, role) {
	repository_paths(path)
	for (role in path) declare_path(path[role])
	compared_paths[path["key"]] = 1
}

function compare_Repository(   path, is_wanted, source) {
	if (!has_package_manager()) return
	repository_paths(path)
	is_wanted = want("state") == "present"
	if (is_wanted && !(package_manager() == "apt" ? has_apt_suite() : has_dnf_id())) return
	if (!find_own_file(path["source"], 0)) return
	if (is_wanted != (found_kind != "")) change_presence(want("state"))
	source = text_of_lines(path["source"])
	if (has("content")) keep_signing_key(path["key"])
	if (state[current] != "") return
	drop_signing_key(path["key"], has("content") ? "" : source)
	if ("other key" in path) drop_signing_key(path["other key"], source)
	if ("priority" in path) keep_preference(path["priority"])
	keep_lines("source", path["source"], !is_wanted ? "" : package_manager() == "apt" ? apt_source(path["key"], source) : dnf_source(path["key"], source))
	if (mode == "plan" && changes[current] != "") index_will_change = 1
	if (step_count && !verifying) step("forget_state", arg("index-refreshed"))
}

# One malformed source would stop apt for every package.
function has_apt_suite() {
	if (!has("suite")) return give_up("apt needs a suite; a flat repository has the suite ./")
	if (want("suite") ~ /\/$/) return !has("components") || give_up("a suite that ends in / takes no components")
	return has("components") || give_up("apt needs components, such as [main], unless the suite ends in /")
}

function has_dnf_id() {
	return want("id") != "main" || give_up("dnf ignores a source called main; give it another id")
}

function apt_source(key_path, old) {
	return "Types: deb\nURIs: " want("url") "\nSuites: " want("suite") \
		(has("components") ? "\nComponents: " want("components") : "") \
		(has("content") ? "\nSigned-By: " key_path : "\nTrusted: yes") \
		(!has("enabled") ? kept_line(old, "enabled:") : want("enabled") == "false" ? "\nEnabled: no" : "\nEnabled: yes")
}

# What is not declared stays as the first entry of the old file has it. apt
# ignores the case of a field's name.
function kept_line(old, start,   line, count, i, entry) {
	count = split(old, line, "; ")
	for (i = 1; i <= count && (entry += (tolower(line[i]) ~ /^(types:|\[)/)) < 2; i++) if (tolower(line[i]) ~ "^" start) return "\n" line[i]
	return ""
}

# A file of this name may be somebody else's, unless it is just such a pin.
function keep_preference(path) {
	if (has("priority")) keep_lines("priority", path, apt_preference())
	if (want("state") == "absent" && text_of_lines(path) ~ /^Package: [*]; Pin: origin "[^"]*"; Pin-Priority: [-0-9]+$/) keep_lines("priority", path, "")
}

# apt can pin by the name of a server, but not by a whole URL.
function apt_preference(   server) {
	server = want("url") ~ /^file:/ ? "" : want("url")
	sub("^[a-z]+://([^/@]*@)?", "", server)
	sub("(:[0-9]+)?(/.*)?$", "", server)
	# apt would read the brackets of an IPv6 address as a pattern.
	gsub(/\[|\]/, "", server)
	return "Package: *\nPin: origin \"" server "\"\nPin-Priority: " want("priority")
}

function dnf_source(key_path, old,   url) {
	# A comma would part two URLs.
	url = want("url")
	gsub(/,/, "%2C", url)
	return "[" want("id") "]\nname=" want("id") "\nbaseurl=" url \
		(has("enabled") ? "\nenabled=" (want("enabled") == "true") : kept_line(old, "enabled *=")) \
		(has("content") ? "\ngpgcheck=1\ngpgkey=file://" key_path : "\ngpgcheck=0") \
		(has("priority") ? "\npriority=" want("priority") : kept_line(old, "priority *="))
}

# apt reads the key as a user of its own.
function keep_signing_key(path,   is_same) {
	if (!find_own_file(path, 1)) return
	is_same = found_kind != "" && digest_of(place) == want("sha256")
	if (state[current] != "") return
	if (!is_same) change("signingKey", found_kind == "" ? "" : content_label(digest_of(place)), content_label(want("sha256")))
	if (corrects_own_access(1) || !is_same) write_own_file(want("sha256"), content_call())
}

# A key of this name that the source did not use is somebody else's.
function drop_signing_key(path, source) {
	if (!index(source "; ", path "; ") || !find_own_file(path, 0) || found_kind == "") return
	change("oldKey", path, "")
	remove_own_file()
}

function observe_Repository(   path) {
	if (!has_package_manager()) return
	repository_paths(path)
	if (find_own_file(path["source"], 0) && show_exists(found_kind != "")) show("source", text_of_lines(path["source"]))
}
