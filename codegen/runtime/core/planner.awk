# One round of a run: which resources to look at, and what follows from that.
#
# phase[r] is "" until a resource is decided. It is "changing" or "revoking"
# while its steps are taken, "delegated" while another has to make it, and
# "settled" in the end.

function main() {
	US = "\037"
	print US
	read_manifest()
	on_start()
	read_journal()
	read_outcomes()
	if (mode == "observe") observe_all()
	else if (mode == "coverage") cover_all()
	else converge_all()
	exit
}

function read_journal(   field, i) {
	while ((getline) > 0 && $0 != "outcomes") {
		if ($0 != "") is_later_round = 1
		if (sub(/^reported\037/, "")) reported = $0 + 0
		if (sub(/^result settled/, "")) for (i = split($0, field, " "); i > 0; i--) phase[field[i]] = "settled"
		if (!sub(/^result\037/, "")) continue
		split($0, field, US)
		phase[field[1]] = field[2]
		restore_result(field)
	}
}

function converge_all(   r) {
	for (r = 1; r <= total; r++) if (phase[r] ~ /changing|revoking/) verify(r)
	for (r = 1; r <= total; r++) if (phase[r] == "delegated" && phase[delegate_of[r]] != "") take_back(r)
	for (r = 1; r <= total; r++) {
		if (phase[r] != "") continue
		select_resource(r)
		# One type may change what another reads, so a round acts on one only.
		if (acting_type != "" && type != acting_type) break
		if (!needs_are_settled()) continue
		decide()
		if (r in made_by && phase[r] == "settled" && phase[made_by[r]] == "delegated") take_back(made_by[r] + 0)
	}
	ask_for_batches()
	for (r in unsettled_by) if (unsettled_by[r] == acting_type && phase[r] == "settled") phase[r] = ""
	end_round()
}

# Prints, in run order, what has settled. The last round adds the summary.
function end_round() {
	while (!awaits_details && phase[reported + 1] == "settled") report_text(++reported)
	if (reported == total) return report_end()
	print "reported" US reported + 0
	if (mode == "apply") save_results()
}

# Most resources have nothing to say, and share one line.
function save_results(   r) {
	for (r = 1; r <= total; r++) if (phase[r] != "" && !is_done(r)) print "result" US r US phase[r] US saved_result(r)
	printf "result settled"
	for (r = 1; r <= total; r++) if (is_done(r)) printf " %d", r
	print ""
}

function is_done(r) {
	return phase[r] == "settled" && changes[r] state[r] notes[r] commands[r] == ""
}

# Also finds blocker, a need that did not succeed.
function needs_are_settled(   need, i, r) {
	blocker = ""
	for (i = split(want("needs"), need, " "); i > 0; i--) {
		r = number_of[need[i]]
		if (phase[r] != "settled" && !(phase[r] == "delegated" && delegate_of[r] == current)) return 0
		if (state[r] ~ /failed|blocked/ || state[r] == "skipped" && blocker == "") blocker = r
	}
	return 1
}

function decide() {
	begin_steps()
	if (blocker != "") conclude(state[blocker] == "skipped" ? "skipped" : "blocked", "needs " shown_ref(blocker))
	else compare()
	on_compared()
	if (phase[current] == "delegated") acting_type = mode == "apply" ? type : ""
	else if (!step_count && state[current] == "") phase[current] = "settled"
	else if (!await("changing")) take_access_away(0)
}

# Leaves the making of the selected resource to its delegate, if it has one
# whose turn is still to come.
function delegate() {
	if (verifying || !(current in delegate_of) || phase[delegate_of[current]] != "") return 0
	phase[current] = "delegated"
	return 1
}

function is_delegated(reference) {
	return is_managed(reference) && phase[number_of[reference]] == "delegated"
}

# Whatever the delegate left undone is decided again.
function take_back(r,   delegated_changes) {
	select_resource(r)
	delegated_changes = swap_changes("")
	phase[r] = blocker = ""
	decide()
	if (changes[r] == "" && state[r] == "") swap_changes(delegated_changes)
}

# What was found in order may not be once others of its type have changed.
function look_again_after_others() {
	if (!verifying) unsettled_by[current] = type
}

# Taking access away never waits for the rest of a resource to succeed.
function take_access_away(has_tried) {
	begin_steps()
	close_notices(has_tried && failed_without_change())
	if (state[current] != "") revoke()
	if (!await("revoking")) phase[current] = "settled"
}

function await(next_phase) {
	if (!has_steps()) return 0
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
	if (!was_revoking) on_compared()
	end_verifying()
	if (was_revoking) phase[r] = "settled"
	else take_access_away(1)
}
