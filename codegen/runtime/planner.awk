# One round of a run: which resources to look at, and what follows from that.
#
# A type plugs in with the functions prepare_Type, compare_Type, revoke_Type,
# observe_Type and cover_Type. They see the selected resource through name, has() and want().
# Parameters after a gap are local variables.

function main() {
	US = "\037"
	read_manifest()
	read_account_lists()
	read_journal()
	read_outcomes()
	if (mode == "observe") observe_all()
	else if (mode == "coverage") cover_all()
	else converge_all()
	exit
}

function read_manifest() {
	while ((getline) > 0 && $0 != "passwd") {
		if (!index($0, US)) {
			filled_digest[total] = filled_digest[total] $1
			continue
		}
		entries[++total] = $0
		ref[total] = substr($0, 1, index($0, US) - 1)
		number_of[ref[total]] = total
		if (match($0, /\037partOf=[^\037]*/)) part_of[whole_of[total] = number_of[substr($0, RSTART + 8, RLENGTH - 8)]] = total
	}
}

function read_journal() {
	while ((getline) > 0 && $0 != "outcomes") {
		if (sub(/^result\037/, "")) restore_result()
		else if (sub(/^reported\037/, "")) reported = $0 + 0
		if (NF) is_later_round = 1
	}
}

# Lets every resource say what it will want to know, so that one command can
# find it out for all. Whatever relies on that calls this first.
function prepare_all(   selected, r) {
	if (is_prepared++) return
	selected = current
	for (r = 1; r <= total; r++) {
		select_resource(r)
		prepare()
	}
	select_resource(selected)
}

# Reads what the steps of the last round printed.
function read_outcomes(   r, printed) {
	while ((getline) > 0) {
		if (sub(/^begin\037/, "")) {
			r = $0
			printed = ""
		} else if (sub(/^failed\037/, "")) {
			step_error[r] = printed == "" ? $0 : printed
			detail_count[r] = 0
		} else if ($0 != "") {
			if (mode == "plan") detail[r, ++detail_count[r]] = $0
			printed = joined(printed, " ", $0)
			if (length(printed) > 1000) printed = "... " substr(printed, length(printed) - 900)
		}
	}
}

function select_resource(r,   count, field, i, at, key) {
	current = r
	at = index(ref[r], "[")
	type = substr(ref[r], 1, at - 1)
	name = substr(ref[r], at + 1, length(ref[r]) - at - 1)
	split("", declared)
	count = split(entries[r], field, US)
	for (i = 2; i <= count; i++) {
		at = index(field[i], "=")
		key = substr(field[i], 1, at - 1)
		if (key in declared) declared[key] = declared[key] "\n" substr(field[i], at + 1)
		else declared[key] = substr(field[i], at + 1)
	}
}

function has(field) {
	return (field in declared)
}

function want(field) {
	return (field in declared) ? declared[field] : ""
}

function converge_all(   r) {
	for (r = 1; r <= total; r++) if (phase[r] ~ /changing|revoking/) verify(r)
	for (r = 1; r <= total; r++) if (phase[r] == "delegated") take_back(r)
	for (r = 1; r <= total; r++) {
		if (phase[r] != "") continue
		select_resource(r)
		# One type may change what another reads, so a round acts on one only.
		if (acting_type != "" && type != acting_type) break
		if (needs_are_settled()) decide()
	}
	for (r = 1; r <= batch_count; r++) print "step" US 0 US batch_call[r] batch[batch_call[r]] US
	if (last_call != "") print "step" US 0 US last_call US
	# What was found in order may not be once others of its type have changed.
	for (r in unsettled_by) if (unsettled_by[r] == acting_type && phase[r] == "settled") phase[r] = ""
	report_round()
}

# Also finds blocker, a need that did not succeed.
function needs_are_settled(   need, i, r) {
	blocker = ""
	for (i = split(want("needs"), need, " "); i > 0; i--) {
		r = number_of[need[i]]
		if (phase[r] != "settled" && !(phase[r] == "delegated" && first_dependent(need[i]) == current)) return 0
		if (state[r] ~ /failed|blocked/ || state[r] == "skipped" && blocker == "") blocker = r
	}
	return 1
}

function decide() {
	step_count = 0
	if (blocker != "") conclude(state[blocker] == "skipped" ? "skipped" : "blocked", "needs " ref[blocker in whole_of ? whole_of[blocker] : blocker])
	else compare()
	if (has("unitFile")) plan_unit_reload()
	if (phase[current] == "delegated") acting_type = type
	else if (!await("changing")) take_access_away(0)
}

# A resource may delegate its steps to the first one that needs it. Once that
# has had its turn, whatever it left undone is decided again.
function take_back(r,   delegated_changes) {
	if (phase[first_dependent(ref[r])] == "") return
	delegated_changes = changes[r]
	changes[r] = ""
	select_resource(r)
	phase[r] = ""
	decide()
	if (changes[r] == "" && state[r] == "") changes[r] = delegated_changes
}

function first_dependent(needed,   r, need, i) {
	for (r = know_dependents++ ? 0 : total; r > 0; r--) {
		if (!match(entries[r], /\037needs=/)) continue
		for (i = split(substr(entries[r], RSTART + RLENGTH), need, " "); i > 0; i--) dependent[need[i]] = r
	}
	return dependent[needed] + 0
}

# Taking access away never waits for the rest of a resource to succeed.
function take_access_away(has_tried) {
	step_count = 0
	if (has("notify")) if (has_tried && !gave_up && state[current] changes[current] == "failed") owe("-")
	has_acted[current] = 1
	if (state[current] != "") revoke()
	if (!await("revoking")) phase[current] = "settled"
}

function await(next_phase) {
	if (mode != "apply" || !step_count) return 0
	phase[current] = next_phase
	acting_type = type
	return 1
}

# Compares again with the fresh reading. What still differs was not changed.
function verify(r,   was_revoking) {
	select_resource(r)
	was_revoking = phase[r] == "revoking"
	begin_verifying()
	if (was_revoking) revoke()
	else compare()
	if (has("unitFile")) if (!was_revoking) plan_unit_reload()
	end_verifying()
	if (was_revoking) phase[r] = "settled"
	else take_access_away(1)
}

# Asks the shell to call a function. Build a longer call with arg() and flag().
function step(function_name, arguments) {
	if (cannot_correct != "") return
	if (verifying) unfinished = 1
	if (verifying) return
	if (has("notify")) if (!has_acted[current]++) owe("+")
	if (mode == "apply") add_step(function_name, arguments)
}

function add_step(function_name, arguments) {
	step_count++
	print "step" US current US function_name arguments US
}

# Adds an item to one call that is made at the end of the round, for all the
# resources that ask for it. The shell gets each as "RESOURCE:ITEM".
function step_together(call, item) {
	step("true")
	if (mode == "apply" && !verifying) add_to_batch(call, item)
}

# Asks for one call after all others of the round.
function step_last(call) {
	step("true")
	if (mode == "apply" && !verifying) last_call = call
}

function add_to_batch(call, item) {
	if (!(call in batch)) batch_call[++batch_count] = call
	batch[call] = batch[call] arg(current ":" item)
}

# plan takes only steps that read, and then starts again with what they printed.
function may_ask_for_details() {
	if (mode != "plan" || is_later_round) return 0
	return awaits_details = 1
}

function arg(value) {
	return US value
}

function flag(option, value) {
	return US option US value
}

function remember(key, value) {
	step("save_state", arg(key) arg(value))
}

function recall(key,   file, value) {
	file = state_dir "/" key
	if ((getline value < file) <= 0) value = ""
	close(file)
	return value
}
