# The one record of results, which both text and JSON are made from.
#
# state[r] is set only for a resource that failed, is blocked or was skipped.
# changes[r] holds four fields a change: field, from, to and correctable.

function conclude(outcome, reason) {
	if (state[current] != "") return
	state[current] = outcome
	message[current] = one_field(reason)
}

function fail(reason) {
	conclude("failed", reason)
}

# Fails where the comparison cannot go on, and so cannot show that a change was
# made. Returns 0, so that a check can end with "return give_up(...)".
function give_up(reason) {
	fail(reason)
	gave_up = 1
	return 0
}

# plan cannot see inside the packages that it would install.
function may_come_with_packages(what) {
	if (packages_are_planned) note("this assumes that a package brings " what)
	return packages_are_planned
}

function note(text) {
	if (!verifying) notes[current] = joined(notes[current], "; ", one_field(text))
}

# Records a change if a declared field is not what the host has.
function differs(field, found) {
	if (!(field in declared) || found "" == declared[field] "") return 0
	change(field, found, declared[field])
	return 1
}

# While cannot_correct holds a reason, a difference fails the resource instead.
function change(field, from, to) {
	if (cannot_correct != "") {
		drift(field, from, to)
		fail(cannot_correct)
	} else if (verifying) {
		still_differs[field] = 1
	} else {
		add_change(field, from, to, 1)
	}
}

# Records a difference that is reported and never corrected.
function drift(field, from, to) {
	add_change(field, from, to, 0)
}

function add_change(field, from, to, correctable,   part, i) {
	for (i = split(changes[current], part, US) - 3; i > 0; i -= 4) {
		if (part[i] == field && part[i + 3] == correctable) return
	}
	changes[current] = joined(changes[current], US, field US one_field(from) US one_field(to) US correctable)
}

function change_presence(to) {
	change("state", to == "present" ? "absent" : "present", to)
}

# Lists what a new resource is created with.
function creates(fields,   field, count, i) {
	change_presence("present")
	count = split(fields, field, " ")
	for (i = 1; i <= count; i++) differs(field[i], "")
}

function begin_verifying() {
	verifying = 1
	unfinished = gave_up = 0
	split("", still_differs)
}

function end_verifying(   left, field) {
	verifying = 0
	for (field in still_differs) left = joined(left, ", ", field)
	drop_changes_not_made()
	if (left == "" && !unfinished && !gave_up) return
	notes[current] = ""
	if (current in step_error) left = step_error[current]
	else if (gave_up) return
	else left = "the tools reported success, but the host still differs" (left == "" ? "" : " in " left)
	if (state[current] != "") message[current] = message[current] "; " one_field(left)
	fail(left)
}

function drop_changes_not_made(   part, count, i) {
	count = split(changes[current], part, US)
	changes[current] = ""
	for (i = 1; i < count; i += 4) {
		if (part[i + 3] && (gave_up || part[i] in still_differs || "state" in still_differs)) continue
		add_change(part[i], part[i + 1], part[i + 2], part[i + 3])
	}
}

function save_result(r) {
	print "result" US r US phase[r] US state[r] US message[r] US notes[r] US changes[r]
}

function restore_result(   field, r, i) {
	split($0, field, US)
	r = field[1]
	phase[r] = field[2]
	state[r] = field[3]
	message[r] = field[4]
	notes[r] = field[5]
	for (i = 1; i <= 5; i++) $0 = substr($0, index($0, US) + 1)
	changes[r] = $0
}

# Sets final_state and action from what was recorded.
function sum_up(r,   part, i, drifted) {
	action = "none"
	for (i = split(changes[r], part, US) - 3; i > 0; i -= 4) {
		if (!part[i + 3] || mode == "plan") drifted = 1
		if (!part[i + 3]) continue
		if (part[i] == "state" && part[i + 1] == "absent") action = "create"
		else if (part[i] == "state" && part[i + 2] == "absent") action = "remove"
		else if (action == "none") action = "update"
	}
	final_state = state[r] != "" ? state[r] : drifted ? "drifted" : "converged"
}
