# The small files that a Repository or a Sysctl keeps. They are plain text, and belong to root.

# Makes a file hold exactly this text, or with "" removes it.
function keep_lines(field, path, text,   found, count, i) {
	if (!find_own_file(path, text != "")) return
	count = found_kind == "" ? 0 : read_file(place)
	for (i = 1; i <= count; i++) found = joined(found, "\n", output[i])
	if (text == "" && found_kind == "") return
	if (found != text || text == "") change(field, lines_not_in(found, text), lines_not_in(text, found))
	if (text == "") return remove_own_file()
	if (!corrects_own_access(0) && found == text) return
	gsub(/\n/, US, text)
	write_own_file("", arg("say") arg(text))
}

function lines_not_in(text, other,   line, count, i, only) {
	count = split(text, line, "\n")
	for (i = 1; i <= count; i++) if (!index("\n" other "\n", "\n" line[i] "\n")) only = joined(only, "; ", line[i])
	return only
}

# Only root may write such a file. Returns whether that has to be restored.
function corrects_own_access(is_public) {
	new_owner = new_group = "0"
	new_mode = "0644"
	if (found_kind == "") return 0
	if (found_mode !~ /[2367].?$/ && (!is_public || found_mode ~ /[45]$/)) new_mode = found_mode
	new_group = found_group
	return compare_access()
}

function find_own_file(path, is_needed) {
	if (is_needed && !make_system_folder(parent_of(path))) return 0
	if (!find_place(path)) return 0
	return found_kind ~ /^-?$/ || give_up(path " is a " kind_name(found_kind) ", not a file")
}

# A minimal host may lack the standard folder, which nobody would think to declare.
function make_system_folder(path) {
	if (!know_paths()) return 0
	path_problem = ""
	if (resolve_folder(path) != "") return 1
	if (path_problem != "") return give_up(path_problem)
	if (!make_system_folder(parent_of(path)) || !select_path(path)) return 0
	new_owner = new_group = "0"
	new_mode = "0755"
	plan_folder()
	return 1
}

function write_own_file(sum, call) {
	stage_file(sum, call)
	install_file()
}

function remove_own_file() {
	step("remove_entry", arg(folder) arg(base))
	assume_path(place, "missing")
}

function text_of_lines(path,   count, i, text) {
	count = find_own_file(path, 0) && found_kind != "" ? read_file(place) : 0
	for (i = 1; i <= count; i++) text = joined(text, "; ", output[i])
	return text
}
