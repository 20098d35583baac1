# Results as text and as JSON.

# Prints, in run order, what has settled. The last round adds the summary.
function report_round(   r) {
	while (phase[reported + 1] == "settled") report_text(++reported)
	if (reported == total) return report_end()
	print "reported" US reported + 0
	for (r = 1; r <= total; r++) if (phase[r] != "") save_result(r)
}

function say(text) {
	if (!json) print "print" US visible(text) US
}

function is_quiet(r) {
	return changes[r] state[r] notes[r] == ""
}

function report_text(r,   part, count, i) {
	if (is_quiet(r)) return
	say(ref[r])
	count = split(changes[r], part, US)
	for (i = 1; i < count; i += 4) {
		say("  " part[i] "  " or_none(part[i + 1]) " -> " or_none(part[i + 2]) \
			(part[i + 3] ? "" : "  (reported, not corrected)"))
	}
	report_remarks(r)
}

function report_remarks(r) {
	if (notes[r] != "") say("  note: " notes[r])
	if (state[r] != "") say("  " state[r] ": " message[r])
}

function or_none(value) {
	return value == "" ? "(none)" : value
}

function report_end(   r, count, changed, has_text) {
	for (r = 1; r <= total; r++) {
		if (is_quiet(r)) {
			count["converged"]++
			documents[r] = member("ref", ref[r]) ", \"state\": \"converged\", \"action\": \"none\", \"message\": \"\", \"changes\": []"
			continue
		}
		sum_up(r)
		count[final_state]++
		changed += action != "none"
		has_text = 1
		documents[r] = json_result(r)
	}
	overall = count["failed"] ? "failed" : count["drifted"] ? "drifted" : count["skipped"] ? "skipped" : "converged"
	if (has_text) say("")
	say(sprintf("%s: %s, %d %s; %d converged, %d drifted, %d failed, %d blocked, %d skipped", overall,
		counted(total, "resource"), changed, mode == "plan" ? "to change" : "changed",
		count["converged"], count["drifted"], count["failed"], count["blocked"], count["skipped"]))
	if (mode == "apply") write_json("save" US "last-run.json", "resources", total)
	finish("resources", total)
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
	return member("ref", ref[r]) ", \"state\": \"" final_state "\", \"action\": \"" action "\", " \
		member("message", joined(message[r], "; ", notes[r])) ", \"changes\": [" list "]"
}

function observe_all(   r) {
	overall = "observed"
	for (r = 1; r <= total; r++) {
		select_resource(r)
		say(ref[r])
		observed = ""
		observe()
		report_remarks(r)
		if (state[r] == "failed") overall = "failed"
		documents[r] = member("ref", ref[r]) ", " member("message", joined(message[r], "; ", notes[r])) \
			", \"observed\": {" observed "}"
	}
	finish("resources", total)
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

function show_names(field, names,   item, count, i, list) {
	count = split(names, item, ",")
	for (i = 1; i <= count; i++) list = joined(list, ", ", json_string(item[i]))
	show_typed(field, names, "[" list "]")
}
