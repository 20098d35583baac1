# Comparing packages.

function package_manager() {
	if (manager == "") {
		capture("command -v apt-get && command -v dpkg-query && echo apt || { command -v dnf && command -v rpm && echo dnf; }")
		manager = status ? "none" : output[3] == "apt" ? "apt" : "dnf"
	}
	return manager
}

function has_package_manager() {
	if (package_manager() != "none") return 1
	conclude("skipped", "this host has neither apt nor dnf")
	return 0
}

function prepare_Package() {
	if (want("state") == "absent") unwanted_packages = joined(unwanted_packages, " ", name)
	if (has("source")) package_files[package_file()] = 1
}

function know_packages() {
	if (!has_package_manager()) return 0
	if (packages_state == "") packages_state = (manager == "apt" ? read_dpkg() : read_rpm()) ? "read" : "unreadable"
	return packages_state == "read" || give_up("the list of installed packages cannot be read")
}

# A name alone stands for the native architecture.
function read_dpkg(   count, i, field) {
	count = capture("dpkg --print-architecture && dpkg-query -W -f " quoted("${Package} ${Architecture} ${db:Status-Status} ${db:Status-Eflag} ${Version}\\n"))
	native_architecture = output[1]
	for (i = 2; i <= count; i++) {
		split(output[i], field, " ")
		if (field[3] == "not-installed" || field[3] == "config-files") continue
		know_package(field[1] ":" field[2], field[4] == "ok" ? field[3] : "half-installed", field[5])
		if (field[2] == native_architecture || field[2] == "all") know_package(field[1], field[4] == "ok" ? field[3] : "half-installed", field[5])
	}
	return !status && count > 1
}

function read_rpm(   i, field) {
	for (i = capture("rpm -qa --qf " quoted("%{NAME} %{EVR}\\n")); i > 0; i--) {
		split(output[i], field, " ")
		know_package(field[1], "installed", field[2])
	}
	return !status
}

# rpm may hold several versions of one package, such as the kernel.
function know_package(package, condition, version) {
	package_state[package] = condition == "installed" ? "present" : condition
	package_versions[package] = joined(package_versions[package], " ", version)
}

function state_of_package() {
	return name in package_state ? package_state[name] : "absent"
}

# An epoch of 0 goes without saying. rpm's users also leave out others, and the release.
function has_version(wanted,   version, i, found) {
	sub(/^0:/, "", wanted)
	for (i = split(package_versions[name], version, " "); i > 0; i--) {
		found = version[i] ""
		sub(manager == "dnf" && !index(wanted, ":") ? "^[0-9]+:" : "^0:", "", found)
		if (manager == "dnf" && !index(wanted, "-")) sub(/-.*/, "", found)
		if (found "" == wanted "") return 1
	}
	return 0
}

function compare_Package(   found, version) {
	if (!know_packages()) return
	found = state_of_package()
	version = want("version")
	if (has("source")) if ((version = version_in_file()) == "") return
	if (found == want("state") && (version == "" || has_version(version))) {
		if (!verifying && (found == "absent" || version != "")) unsettled_by[current] = type
		return
	}
	if (mode == "plan" && current in step_error) return give_up(step_error[current])
	differs("state", found)
	if (version != "" && !has_version(version)) change("version", package_versions[name], version)
	plan_transaction(found, version)
}

function plan_transaction(found, version,   call, item) {
	prepare_all()
	# apt leaves pending triggers alone.
	if (found ~ /^triggers-/) step("finish_dpkg")
	call = arg(manager) arg(removable_packages()) arg(want("state") == "absent" ? "remove" : found == "half-installed" ? "reinstall" : "install")
	item = has("source") ? "./" want("source") : name (version == "" ? "" : (manager == "apt" ? "=" : "-") version)
	step_together("change_packages" call, item)
	if (mode == "plan" && want("state") == "present") packages_are_planned = 1
	# dnf cannot work out a transaction without writing its logs and caches.
	if (manager == "apt" && may_ask_for_details()) add_to_batch("foresee_removals" call, item)
}

# apt names a package of the native architecture without it.
function removable_packages(   names) {
	names = unwanted_packages " "
	gsub(":" native_architecture " ", " ", names)
	return names
}

function package_file() {
	return ENVIRON["DATUM_PACKAGES"] "/" want("source")
}

# Returns "" on failure. A file is named after its digest.
# requires: sha256sum
function version_in_file(   file, field) {
	file = package_file()
	if (!know_package_files++) {
		prepare_all()
		learn_digests(capture_each("sha256sum", package_files))
		read_package_files()
	}
	split(package_in_file[file], field, " ")
	if (file !~ (manager == "apt" ? "deb$" : "rpm$")) give_up(manager " cannot install this kind of package file")
	else if (digests[file] != substr(want("source"), 1, 64)) give_up("its package file is missing or damaged; run the script through run.sh in its bundle")
	else if (field[1] != name && field[1] ":" field[3] != name) give_up("its package file holds " (field[1] == "" ? "no package" : field[1]) ", not " name)
	else if (has("version") && index(":" field[2] "-", ":" want("version") "-") == 0) give_up("its package file has version " field[2] ", not " want("version"))
	else return field[2]
	return ""
}

function read_package_files(   i, query) {
	query = manager == "apt" ? "dpkg-deb -W --showformat " quoted("${Package} ${Version} ${Architecture}") : "rpm -qp --qf " quoted("%{NAME} %{EVR}")
	i = capture_each("each() { for f; do echo \"$(" query " \"$f\")\"; printf \"%s\\n\" \"$f\"; done; }; each", package_files)
	for (; i > 1; i -= 2) package_in_file[output[i]] = output[i - 1]
}

function observe_Package() {
	if (!know_packages() || !show_exists(state_of_package() != "absent")) return
	show("state", state_of_package())
	show("version", package_versions[name])
}
