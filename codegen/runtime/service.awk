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
	if (units_state == "") {
		prepare_all()
		units_state = (image ? read_unit_files() : read_units()) ? "read" : "unreadable"
	}
	return units_state == "read" || give_up("systemctl cannot show the units of this host")
}

# Each unit is a block of lines. Its Names include the alias that was asked for.
function read_units(   count, i, block, at, alias, a) {
	count = capture_each("systemctl show -p Id,Names,LoadState,ActiveState,SubState,UnitFileState,NeedDaemonReload,NRestarts,Result,Job --", asked_units)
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
function read_enablement(   asked, switched, count, words) {
	for (asked in asked_units) {
		if (unit_property[block_of[asked], "UnitFileState"] !~ /^(en|dis)abled$/) continue
		switched[++count] = block_of[asked]
		words = words " " quoted(unit_property[block_of[asked], "Id"])
	}
	if (!count) return 1
	# A unit whose file has gone ends the list early. Only a signal means a broken answer.
	if (capture("systemctl is-enabled --" words) != count || status > 127) return status < 128
	for (; count > 0; count--) unit_property[switched[count], "UnitFileState"] = output[count]
	return 1
}

# Without a running systemd, systemctl stops at the first unit that it cannot find.
# requires: tail
function read_unit_files(   i) {
	i = capture_each("each() { for u; do echo \"$(systemctl --root=/ is-enabled -- \"$u\" 2>&1 | tail -n 1)\"; printf \"%s\\n\" \"$u\"; done; }; each", asked_units)
	for (; i > 1; i -= 2) {
		if (output[i - 1] ~ /No such file|not exist/) output[i - 1] = "not-found"
		if (output[i - 1] !~ /^[a-z-]+$/) return 0
		block_of[output[i]] = i
		unit_property[i, "UnitFileState"] = output[i - 1]
		unit_property[i, "LoadState"] = output[i - 1] == "not-found" ? "not-found" : output[i - 1] ~ /^masked/ ? "masked" : "loaded"
	}
	return !status
}

function unit(property) {
	return unit_property[block_of[want("unit")], property]
}

function unit_state() {
	if (unit("ActiveState") ~ /^(active|reloading|refreshing)$/) return "running"
	return unit("ActiveState") ~ /^(inactive|failed)?$/ ? "stopped" : unit("ActiveState")
}

# A static or generated unit has no switch, so either wish is met.
function unit_enablement() {
	if (unit("UnitFileState") ~ /^(static|indirect|generated|transient|alias)$/) return want("enabled")
	return truth(unit("UnitFileState") == "enabled")
}

function compare_Service(   is_needed) {
	if (!know_units()) return
	is_needed = want("enabled") == "true" || want("state") == "running"
	if (is_needed && unit("LoadState") != "loaded" && !unit_is_planned()) {
		return give_up(unit("LoadState") == "not-found" ? "there is no unit " want("unit") : "the unit cannot be used: it is " unit("LoadState"))
	}
	if (differs("enabled", unit_enablement())) step("switch_unit", arg(want("enabled") == "true" ? "enable" : "disable") arg(want("unit")))
	if (!image) compare_activity()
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
	step("control_unit", arg(verb) arg(want("unit")))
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
