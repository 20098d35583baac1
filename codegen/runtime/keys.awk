# Comparing the authorized keys of a user.

function keys_path() {
	return has("path") ? want("path") : child_of(home_to_be(), ".ssh/authorized_keys")
}

function prepare_AuthorizedKeys() {
	declare_path(keys_path())
	key_files[keys_path()] = 1
}

function compare_AuthorizedKeys() {
	if (!find_keys()) return
	if (want("state") == "absent") return plan_keys_only("")
	if (!has("path") && !plan_ssh_folder()) return
	if (!has_parent(keys_path())) return
	new_owner = has("path") ? "0" : found_uid
	new_group = has("path") ? "0" : found_kind == "-" ? found_group : found_gid
	new_mode = has("path") ? "0644" : "0600"
	if (found_kind == "") change_presence("present")
	if (compare_keys(want("keys")) + (found_kind == "-" && compare_access()) || mends_ssh_folder) write_keys(want("keys"))
}

# Keeps the declared keys that are there already, and adds none.
function revoke_AuthorizedKeys(   line, count, i, word, w, kept, found) {
	if (!find_keys()) return
	found = " " found_keys()
	gsub(/[\t\n]/, " ", found)
	count = split(want("keys"), line, "\n")
	for (i = 1; i <= count; i++) {
		for (w = split(line[i], word, " "); w > 1 && !(word[w] ~ /^AAAA/ && index(found, " " word[w] " "));) w--
		if (w > 1) kept = joined(kept, "\n", line[i])
	}
	plan_keys_only(kept)
}

# Changes the lines of a file that is there, and nothing else.
function plan_keys_only(lines) {
	if (found_kind == "" || !compare_keys(lines)) return
	new_owner = found_owner
	new_group = found_group
	new_mode = found_kind == "-" ? found_mode : "0600"
	write_keys(lines)
}

function find_keys(   path) {
	acts_as_owner = mends_ssh_folder = 0
	if (!know_accounts() || !know_paths()) return 0
	select_account(name)
	if (!user_exists && want("state") == "present" && mode != "observe") return 0
	path = keys_path()
	if (!has("path") && user_exists && is_root && is_closed_to_root(path)) look_as_owner(path)
	if (!find_place(path)) return 0
	return found_kind ~ /^[-l]?$/ || give_up(path " is a " kind_name(found_kind))
}

function plan_ssh_folder(   ssh, file_path) {
	file_path = keys_path()
	select_path(ssh = parent_of(file_path))
	if (folder == "") return give_up("the home " parent_of(ssh) " does not exist; set createHome: true on the User")
	new_owner = found_uid
	new_group = found_kind == "" ? found_gid : found_group
	new_mode = "0700"
	if (found_kind == "" || !(ssh in managed_folders) && (found_owner != new_owner || found_mode != new_mode)) {
		if (found_kind != "") change(".ssh", user_name(found_owner) " " found_mode, name " " new_mode)
		mends_ssh_folder = acts_as_owner
		if (acts_as_owner) assume_access("d")
		else plan_folder()
	}
	return select_path(file_path) && (folder != "" || !verifying) || change_presence("present")
}

function compare_keys(lines,   text) {
	if (want("keys") != "" && !knows_keys()) return 0
	text = lines == "" ? "" : lines "\n"
	if (found_kind == "-" && (text == "" ? !found_size : has_only_keys(lines))) return 0
	if (found_kind == "-" && found_size && !(place in key_text) && !is_root) return report_unreadable("keys")
	change("keys", found_kind == "-" ? count_keys(found_keys()) : found_kind == "" ? "" : "a link", count_keys(text))
	return 1
}

# Comments and blank lines grant nothing. The size shows that no line is hidden.
function has_only_keys(lines,   line, count, i, found) {
	if ((i = length(found_keys()) - found_size) != 0 && i != 1) return 0
	count = split(found_keys(), line, "\n")
	for (i = 1; i <= count; i++) {
		gsub(/^[ \t\r]+|[ \t\r]+$/, "", line[i])
		if (line[i] !~ /^#/) found = joined(found, "\n", line[i])
	}
	return found == lines
}

# Only counts are shown, since the user controls what the file says.
function count_keys(text,   line, i, count) {
	for (i = split(text, line, "\n"); i > 0; i--) count += line[i] ~ /^[ \t]*[^# \t]/
	return counted(count, "key")
}

function write_keys(lines) {
	gsub(/\n/, US, lines)
	if (acts_as_owner) return step("write_keys_as_owner", arg(as_owner(owner_write_script())) (lines == "" ? "" : arg(lines)))
	stage_file("", lines == "" ? arg("true") : arg("say") arg(lines))
	install_file()
}

# One grep reads every file of keys, and says which each line came from.
# requires: grep
function found_keys(   path, files, count, i, at) {
	if (!know_keys++) {
		for (path in key_files) if (is_small_file(path = place_of(path), 1048576) && !(path in key_text)) files[path] = 1
		count = capture_each(patiently("grep ^ /dev/null"), files)
		if (status && is_root) for (path in files) may_be_cut[path] = 1
		for (i = 1; i <= count; i++) {
			at = index(output[i], ":")
			path = substr(output[i], 1, at - 1)
			key_text[path] = key_text[path] substr(output[i], at + 1) "\n"
		}
	}
	return found_kind == "-" && place in key_text ? key_text[place] : ""
}

# Keys that could not be read must not be taken for gone, and be dropped.
function knows_keys() {
	return found_kind != "-" || length(found_keys()) >= found_size || !(place in may_be_cut) || give_up("grep could not read " place)
}

function observe_AuthorizedKeys() {
	if (!find_keys() || !show_exists(found_kind != "") || !knows_keys()) return
	show("path", place)
	show("keys", count_keys(found_keys()))
}
