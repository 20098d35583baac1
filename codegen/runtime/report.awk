# Results as text and as JSON.

# Prints, in run order, what has settled. The last round adds the summary.
function report_round(   r) {
	while (!awaits_details && phase[reported + 1] == "settled") report_text(++reported)
	if (reported == total) return report_end()
	print "reported" US reported + 0
	for (r = 1; r <= total; r++) if (phase[r] != "" && mode == "apply") save_result(r)
}

function say(text) {
	if (!json) print "print" US visible(text) US
}

function is_quiet(r) {
	return changes[r] state[r] notes[r] == ""
}

function report_text(r,   part, count, i) {
	if (r in part_of) return
	if (r in whole_of) absorb_whole(r, whole_of[r])
	if (is_quiet(r)) return
	say(shown_ref(r))
	count = split(changes[r], part, US)
	for (i = 1; i < count; i += 4) {
		say("  " part[i] "  " or_none(part[i + 1]) " -> " or_none(part[i + 2]) \
			(part[i + 3] ? "" : "  (reported, not corrected)"))
	}
	report_remarks(r)
	for (i = first_hunk(r); i <= detail_count[r]; i++) say("    " detail[r, i])
}

# The lines of a diff that name the two files hold the time, and nothing new.
function first_hunk(r) {
	return detail[r, 1] ~ /^--- / ? 3 : 1
}

# A resource that runs in two parts is reported once, at the second.
function absorb_whole(part, whole) {
	changes[part] = joined(changes[whole], US, changes[part])
	notes[part] = joined(notes[whole], "; ", notes[part])
	if (state[whole] == "") return
	state[part] = state[whole]
	message[part] = message[whole]
}

function shown_ref(r) {
	return ref[r in whole_of ? whole_of[r] : r]
}

function report_remarks(r) {
	if (notes[r] != "") say("  note: " notes[r])
	if (state[r] != "") say("  " state[r] ": " message[r])
}

function or_none(value) {
	return value == "" ? "(none)" : value
}

function report_end(   r, shown, count, changed, has_text) {
	for (r = 1; r <= total; r++) {
		if (r in part_of) continue
		if (is_quiet(r)) {
			count["converged"]++
			shown++
			if (json || mode == "apply") documents[shown] = member("ref", shown_ref(r)) ", \"state\": \"converged\", \"action\": \"none\", \"message\": \"\", \"changes\": []"
			continue
		}
		sum_up(r)
		count[final_state]++
		changed += action != "none"
		has_text = 1
		shown++
		if (json || mode == "apply") documents[shown] = json_result(r)
	}
	overall = count["failed"] ? "failed" : count["drifted"] ? "drifted" : count["skipped"] ? "skipped" : "converged"
	if (has_text) say("")
	say(sprintf("%s: %s, %d %s; %d converged, %d drifted, %d failed, %d blocked, %d skipped", overall,
		counted(shown, "resource"), changed, mode == "plan" ? "to change" : "changed",
		count["converged"], count["drifted"], count["failed"], count["blocked"], count["skipped"]))
	if (mode == "apply") write_json("save" US "last-run.json", "resources", shown)
	finish("resources", shown)
}

function finish(list, count) {
	if (json) write_json("print", list, count)
	print "exit" US (overall == "failed" ? 1 : overall ~ /drifted|skipped/ ? 2 : 0) US
}

function write_json(order, list, count,   i) {
	printf "%s{%s, %s, %s, %s,%s \"%s\": [", order US, member("host", host), member("manifest", digest),
		member("mode", mode), member("state", overall), US, list
	for (i = 1; i <= count; i++) printf "%s  {%s}%s", US, documents[i], (i < count ? "," : "")
	print US " ]}" US
}

function json_result(r,   part, count, i, list) {
	count = split(changes[r], part, US)
	for (i = 1; i < count; i += 4) {
		list = joined(list, ", ", "{" member("field", part[i]) ", " member("from", part[i + 1]) ", " \
			member("to", part[i + 2]) ", \"correctable\": " truth(part[i + 3]) "}")
	}
	return member("ref", shown_ref(r)) ", \"state\": \"" final_state "\", \"action\": \"" action "\", " \
		member("message", joined(message[r], "; ", notes[r])) ", \"changes\": [" list "]" json_diff(r)
}

function json_diff(r,   i, line, count) {
	for (i = first_hunk(r); i <= detail_count[r]; i++) line[++count] = detail[r, i] "\n"
	return count ? ", " member("diff", joined_items(line, 1, count, "")) : ""
}

function observe_all(   r, shown) {
	overall = "observed"
	for (r = 1; r <= total; r++) {
		if (r in whole_of) continue
		select_resource(r)
		say(ref[r])
		observed = ""
		observe()
		report_remarks(r)
		if (state[r] == "failed") overall = "failed"
		documents[++shown] = member("ref", ref[r]) ", " member("message", joined(message[r], "; ", notes[r])) \
			", \"observed\": {" observed "}"
	}
	finish("resources", shown)
}

# Shows a fact whose JSON is not a string.
function show_typed(field, text, json_value) {
	say("  " field "  " or_none(text))
	observed = joined(observed, ", ", "\"" field "\": " json_value)
}

function show(field, text) {
	show_typed(field, text, json_string(text))
}

function show_exists(exists) {
	show_typed("exists", truth(exists), truth(exists))
	return exists
}

function show_id(field, id) {
	show_typed(field, id, sprintf("%.0f", id))
}

function show_names(field, names,   item, count, i) {
	count = split(names, item, ",")
	for (i = 1; i <= count; i++) item[i] = json_string(item[i])
	show_typed(field, names, "[" joined_items(item, 1, count, ", ") "]")
}
