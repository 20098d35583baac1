# Comparing systemd units.

function has_systemd() {
	if (systemd_state == "") {
		capture("command -v systemctl" (image ? "" : " && [ -d /run/systemd/system ]"))
		systemd_state = status ? "none" : "usable"
	}
	return systemd_state == "usable"
}

function prepare_Service() {
	asked_units[want("unit")] = 1
}

function know_units() {
	if (!has_systemd()) {
		conclude("skipped", image ? "this host has no systemd" : "systemd is not running on this host; in a chroot or an image build, use --image")
		return 0
	}
	if (image) return know_unit_file()
	if (units_state == "") {
		prepare_all()
		units_state = read_units() ? "read" : "unreadable"
	}
	if (units_state != "read") return give_up("systemctl cannot show the units of this host")
	return !(block_of[want("unit")] in is_asked_alone) || ask_enablement()
}

# Each unit is a block of lines. Its Names include the alias that was asked for.
function read_units(   count, i, block, at, alias, a) {
	count = capture_each("systemctl show -p Id,Names,LoadState,ActiveState,SubState,UnitFileState,SourcePath,NeedDaemonReload,NRestarts,Result,Job --", asked_units)
	for (i = block = 1; i <= count; i++) {
		if (!(at = index(output[i], "="))) block++
		else unit_property[block, substr(output[i], 1, at - 1)] = substr(output[i], at + 1)
		if (!sub(/^Names=/, "", output[i])) continue
		gsub(/"/, "", output[i])
		gsub(/\\\\/, "\\", output[i])
		for (a = split(output[i], alias, " "); a > 0; a--) block_of[alias[a]] = block
	}
	return !status && count && read_enablement()
}

# What systemd shows is from its last reload. is-enabled looks at the links as they are now.
# It answers for a SysV script out of turn, and a unit whose file has gone may end its list early.
function read_enablement(   asked, block, listed, count, words, is_whole) {
	for (asked in asked_units) {
		block = block_of[asked]
		if (unit_property[block, "SourcePath"] ~ /\/init\.d\//) is_asked_alone[block] = 1
		if (unit_property[block, "UnitFileState"] ~ /^(generated|transient|bad)?$/) continue
		listed[++count] = block
		words = words " " quoted(unit_property[block, "Id"])
	}
	if (!count) return 1
	is_whole = capture("systemctl is-enabled --" words) == count && status < 128
	for (; count > 0; count--) {
		if (is_whole) unit_property[listed[count], "UnitFileState"] = output[count]
		else is_asked_alone[listed[count]] = 1
	}
	return 1
}

# Returns 0, having failed the resource, if is-enabled has no answer for its unit.
function ask_enablement(   answer) {
	answer = output_of_is_enabled(unit("Id"))
	if (answer ~ /No such file|not exist/) answer = "not-found"
	if (status > 127 || answer !~ /^[a-z-]+$/) return give_up("systemctl cannot tell whether it is enabled: " answer)
	set_unit("UnitFileState", answer)
	return 1
}

# The last line is the answer or the error.
function output_of_is_enabled(id,   count) {
	count = capture("systemctl " (image ? "--root=/ " : "") "is-enabled -- " quoted(id) " 2>&1")
	return count ? output[count] : ""
}

# Without a running systemd, all that is known of a unit comes from its files.
function know_unit_file(   file) {
	block_of[want("unit")] = want("unit")
	set_unit("Id", want("unit"))
	if (!ask_enablement()) return 0
	if (unit("UnitFileState") == "alias" && (file = unit_file()) ~ "/systemd/system/") {
		set_unit("Id", base_of(file))
		if (!ask_enablement()) return 0
	}
	set_unit("LoadState", unit("UnitFileState") == "not-found" ? "not-found" : unit("UnitFileState") ~ /^masked/ ? "masked" : "loaded")
	return 1
}

# Returns the file that defines the unit, with links followed, or "".
# requires: readlink
function unit_file(   count) {
	count = capture("for d in /etc /run /usr/local/lib /usr/lib /lib; do f=$d/systemd/system/" quoted(unit("Id")) "; " \
		"[ ! -e \"$f\" ] || break; done; [ ! -e \"$f\" ] || readlink -f \"$f\"")
	if (status) give_up("readlink could not find the file of " unit("Id"))
	return count && !status ? output[1] : ""
}

function unit(property) {
	return unit_property[block_of[want("unit")], property]
}

function set_unit(property, value) {
	unit_property[block_of[want("unit")], property] = value
}

# systemctl will not enable a unit by its alias, and disabling one takes the alias away.
function own_name() {
	return unit("Id") != "" ? unit("Id") : want("unit")
}

function unit_state() {
	if (unit("ActiveState") ~ /^(active|reloading|refreshing)$/) return "running"
	return unit("ActiveState") ~ /^(inactive|failed)?$/ ? "stopped" : unit("ActiveState")
}

# A static or generated unit has no switch, so either wish is met.
function unit_enablement() {
	if (unit("UnitFileState") == "indirect" && has_install_rules()) return "false"
	if (unit("UnitFileState") ~ /^(static|indirect|generated|transient|alias)$/) return want("enabled")
	return truth(unit("UnitFileState") == "enabled")
}

# A unit that has only Also= is indirect, but so is a disabled one that has a link by another name.
function has_install_rules(   file, i) {
	if ((file = unit_file()) == "") return 0
	for (i = read_file(file); i > 0; i--) if (output[i] ~ /^[ \t]*(WantedBy|RequiredBy|UpheldBy|Alias)[ \t]*=[ \t]*[^ \t]/) return 1
	return 0
}

# systemctl neither shows nor removes the links of a masked unit.
function report_links_behind_mask() {
	if (!capture("for f in /etc/systemd/system/*/" quoted(own_name()) "; do [ ! -L \"$f\" ] || echo \"$f\"; done")) return
	drift("enabled", "true", "false")
	note("its mask ends at the next boot, and it cannot be disabled while it is masked")
}

function compare_Service(   is_needed, is_relinked) {
	if (!know_units()) return
	is_relinked = plan_link_repair()
	is_needed = want("enabled") == "true" || want("state") == "running"
	if (is_needed && unit("LoadState") != "loaded" && !is_relinked && !unit_is_planned()) {
		return give_up(unit("LoadState") == "not-found" ? "there is no unit " want("unit") : "the unit cannot be used: it is " unit("LoadState"))
	}
	if (differs("enabled", unit_enablement())) plan_switch()
	if (unit("UnitFileState") == "masked-runtime") report_links_behind_mask()
	if (!image) compare_activity()
}

# Any link by the name of an instance enables it, so none of those is kept.
function plan_switch() {
	if (want("enabled") == "true") step("switch_unit", arg("enable") arg(own_name()))
	else if (own_name() ~ /@/) step("switch_unit", arg("disable") arg(own_name()))
	else step("disable_but_keep_link", arg(link_record()) arg(own_name()))
}

function link_record() {
	return "link-of." want("unit")
}

# Returns whether a run was stopped while it disabled a linked unit.
function plan_link_repair() {
	if (recall(link_record()) == "") return 0
	change("link", "(from a run that was stopped)", "restored")
	step("restore_unit_link", arg(link_record()))
	return 1
}

function unit_is_planned(   path) {
	if (mode != "plan" || unit("LoadState") == "masked") return 0
	path = want("unit")
	sub(/@.*\./, "@.", path)
	return path in planned_units || may_come_with_packages(want("unit"))
}

function compare_activity(   restart_for, reload_for) {
	restart_for = owed_for("restart." ref[current])
	reload_for = owed_for("reload." ref[current])
	if (verifying && !has_stayed_up()) return
	if (differs("state", unit_state())) control_unit(want("state") == "stopped" ? "stop" : start_verb(restart_for reload_for))
	else if (want("state") == "running" && restart_for != "") plan_notice("restart", restart_for, "restart")
	else if (want("state") == "running" && reload_for != "") plan_notice("reload", reload_for, "reload-or-restart")
	if (restart_for != "") step("forget_state", arg("owed.restart." ref[current]))
	if (reload_for != "") step("forget_state", arg("owed.reload." ref[current]))
}

# A unit that is on its way up may have read its files before they changed.
function start_verb(causes) {
	return causes != "" && unit_state() != "stopped" ? "restart" : "start"
}

function plan_notice(field, causes, verb) {
	change(field, "", "for " causes)
	control_unit(verb)
}

function control_unit(verb) {
	if (unit("NeedDaemonReload") == "yes") step("reload_systemd")
	step("control_unit", arg(verb) arg(own_name()))
	if (verb != "stop") step_last("let_units_settle")
}

# A start by hand sets NRestarts to 0, so any more shows a unit that keeps dying.
function has_stayed_up() {
	if (want("state") != "running" || (US changes[current]) !~ /\037(state|restart|reload)\037/) return 1
	if (unit("Job") + 0 && unit("NRestarts") + 0 == 0 && !(current in step_error)) {
		notes[current] = "its job is queued, and runs when the boot gets there"
		return 0
	}
	if (unit_state() == "running" && (unit("NRestarts") + 0 == 0 || (US changes[current]) ~ /\037reload\037/)) return 1
	return give_up("it did not stay running (" unit("SubState") ", " unit("Result") "); see journalctl -u " want("unit"))
}

# Follows the comparison of a path in one of the folders of systemd.
function plan_unit_reload() {
	if (mode == "plan" && changes[current] != "" && want("state") == "present") planned_units[base_of(want("path"))] = 1
	if (image || state[current] != "" || owed_for("reload.systemd") == "") return
	has_acted[current] = 1
	step_last(has_systemd() ? "reload_systemd" : "forget_state" arg("owed.reload.systemd"))
}

function observe_Service() {
	if (!know_units() || !show_exists(unit("LoadState") != "not-found")) return
	if (!image) show("state", unit_state())
	show("enabled", unit("UnitFileState"))
}
