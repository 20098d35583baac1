# Comparing kernel settings.

# sysctl.d(5): if the first separator is a dot, dots and slashes change places.
function kernel_path(key,   at, char, path) {
	if (key ~ "^[^.]*/") return "/proc/sys/" key
	for (at = 1; (char = substr(key, at, 1)) != ""; at++) path = path (char == "." ? "/" : char == "/" ? "." : char)
	return "/proc/sys/" path
}

function folded(text) {
	gsub(/[ \t\r]+/, " ", text)
	gsub(/^ | $/, "", text)
	return text
}

function prepare_Sysctl() {
	declare_path(want("path"))
	asked_settings[kernel_path(name)] = 1
}

# grep reads them, since awk would stop at a read that the kernel refuses.
# requires: grep
function is_in_kernel(   count, i, at, path) {
	if (!know_settings++) {
		prepare_all()
		count = capture_each("grep ^ /dev/null 2>&1", asked_settings)
		for (i = 1; i <= count && status < 3; i++) {
			if (sub(/^grep: /, "", output[i])) {
				is_refused[first_field(output[i])] = 1
				continue
			}
			path = substr(output[i], 1, (at = index(output[i], ":")) - 1)
			kernel_value[path] = folded(kernel_value[path] " " substr(output[i], at + 1))
		}
	}
	path = kernel_path(name)
	if (!(path in kernel_value || path in is_refused)) return give_up("grep could not read " path)
	return (path in kernel_value)
}

# The kernel goes first, so that a value which it refuses is not kept for the boot.
function compare_Sysctl() {
	if (want("state") == "absent") {
		if (find_own_file(want("path"), 0) && found_kind != "") change_presence("absent")
		return keep_lines("file", want("path"), "")
	}
	if (!image && !compare_kernel()) return
	keep_lines("file", want("path"), name " = " want("value"))
	report_override()
}

# Some settings change others, as ip_forward does that of each interface.
function compare_kernel() {
	if (!verifying) unsettled_by[current] = type
	if (!is_in_kernel() && state[current] != "") return 0
	if (!is_in_kernel() && !is_root) return report_unreadable("value")
	if (!is_in_kernel() && !may_come_with_packages(name)) return give_up("the kernel has no such setting; is its module loaded?")
	if (differs("value", is_in_kernel() ? kernel_value[kernel_path(name)] : "")) step("set_in_kernel", arg(kernel_path(name)) arg(want("value")))
	return 1
}

function report_override(   path) {
	if (!know_boot_settings++) read_boot_settings()
	path = kernel_path(name)
	if (!(path in boot_file) || boot_order(boot_file[path]) <= boot_order(want("path")) || boot_value[path] == want("value")) return
	if (boot_file[path] in is_assumed) return
	drift("boot", boot_value[path], want("value"))
	note(boot_file[path] " overrides it at boot")
}

# Of files with one name, the first folder wins. Of the others, the last name does.
# systemd reads sysctl.conf only through a link, and other inits always do.
function read_boot_settings(   count, i, file, seen) {
	count = capture("for d in /etc /run /usr/local/lib /usr/lib /lib; do for f in $d/sysctl.d/*.conf; do " \
		"if [ -f \"$f\" ]; then echo \"$f\"; elif [ -L \"$f\" ]; then echo \"masked$f\"; fi; done; done; " \
		"[ -e /lib/systemd/systemd-sysctl ] || [ ! -f /etc/sysctl.conf ] || echo /etc/sysctl.conf")
	for (i = 1; i <= count; i++) if (!seen[boot_order(output[i])]++ && output[i] ~ /^\//) file[output[i]] = 1
	for (i in file) read_boot_file(i)
}

# Files are read in the order of their names, and then sysctl.conf.
function boot_order(file) {
	return file == "/etc/sysctl.conf" ? "last" : "by name " base_of(file)
}

# A line of just "-KEY" is meant to keep globs off the key, but systemd also forgets its value.
function read_boot_file(file,   count, i, at, path) {
	count = read_file(file)
	for (i = 1; i <= count; i++) {
		if (output[i] ~ /^[ \t]*[#;]/ || output[i] !~ /=|^[ \t]*-/) continue
		at = index(output[i] "=", "=")
		path = boot_path(substr(output[i], 1, at - 1))
		if (path in boot_file && boot_order(boot_file[path]) > boot_order(file)) continue
		boot_file[path] = file
		boot_value[path] = folded(substr(output[i], at + 1))
	}
}

# A key in a file may start with a dash, and have slashes to spare.
function boot_path(key,   path) {
	sub(/^[ \t]*-/, "", key)
	path = kernel_path(folded(key))
	gsub(/\/(\.?\/)+/, "/", path)
	return path
}

function observe_Sysctl() {
	if (!is_in_kernel() && state[current] != "") return
	if (show_exists(is_in_kernel())) show("value", kernel_value[kernel_path(name)])
	show("file", text_of_lines(want("path")))
}
