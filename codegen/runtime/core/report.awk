# Results as text and as JSON.

function say(text) {
	if (!json) print "print" US visible(text) US
}

function is_quiet(r) {
	return changes[r] state[r] notes[r] == ""
}

function report_text(r,   part, count, i) {
	if (r in part_of) return
	if (r in whole_of) absorb_whole(r, whole_of[r] + 0)
	if (is_quiet(r)) return
	say(shown_ref(r))
	count = split(changes[r], part, US)
	for (i = 1; i < count; i += 4) {
		say("  " part[i] "  " or_none(part[i + 1]) " -> " or_none(part[i + 2]) \
			(part[i + 3] ? "" : "  (reported, not corrected)"))
	}
	report_remarks(r)
	count = shows_commands ? split(commands[r], part, "\036") : 0
	for (i = 1; i <= count; i++) say("    " part[i])
	for (i = first_hunk(r); i <= detail_count[r]; i++) say("    " details[r, i])
}

# The lines of a diff that name the two files hold the time, and nothing new.
function first_hunk(r) {
	return details[r, 1] ~ /^--- / ? 3 : 1
}

function report_remarks(r) {
	if (notes[r] != "") say("  note: " notes[r])
	if (state[r] != "") say("  " state[r] ": " message[r])
}

function remarks(r) {
	return joined(message[r] "", "; ", notes[r] "")
}

function or_none(value) {
	return value == "" ? "(none)" : value
}

function report_end(   r, shown, count, changed, has_text, overall) {
	for (r = 1; r <= total; r++) {
		if (r in part_of) continue
		shown++
		if (is_quiet(r)) {
			count["converged"]++
			if (json || mode == "apply") add_document(member("ref", shown_ref(r)) ", \"state\": \"converged\", \"action\": \"none\", \"message\": \"\", \"changes\": [], \"commands\": []")
			continue
		}
		count[final_state(r)]++
		changed += action_of(r) != "none"
		has_text = 1
		if (json || mode == "apply") add_document(json_result(r))
	}
	overall = count["failed"] ? "failed" : count["drifted"] ? "drifted" : count["skipped"] ? "skipped" : "converged"
	if (has_text) say("")
	say(sprintf("%s: %s, %d %s; %d converged, %d drifted, %d failed, %d blocked, %d skipped", overall,
		counted(shown, "resource"), changed, mode == "plan" ? "to change" : "changed",
		count["converged"], count["drifted"], count["failed"], count["blocked"], count["skipped"]))
	if (mode == "apply") write_json("save" US "last-run.json", overall, "resources")
	finish(overall, "resources")
}

# Adds the members of one object to the report's list.
function add_document(members) {
	documents[++document_count] = members
}

function finish(overall, list) {
	if (json) write_json("print", overall, list)
	print "exit" US (overall == "failed" ? 1 : overall ~ /drifted|skipped/ ? 2 : 0) US
}

function write_json(order, overall, list,   i) {
	printf "%s{%s, %s, %s, %s,%s \"%s\": [", order US, member("host", host), member("manifest", digest),
		member("mode", mode), member("state", overall), US, list
	for (i = 1; i <= document_count; i++) printf "%s  {%s}%s", US, documents[i], (i < document_count ? "," : "")
	print US " ]}" US
}

function json_result(r,   part, count, i, list) {
	count = split(changes[r], part, US)
	for (i = 1; i < count; i += 4) {
		list = joined(list, ", ", "{" member("field", part[i]) ", " member("from", part[i + 1]) ", " \
			member("to", part[i + 2]) ", \"correctable\": " truth(part[i + 3]) "}")
	}
	return member("ref", shown_ref(r)) ", \"state\": \"" final_state(r) "\", \"action\": \"" action_of(r) "\", " \
		member("message", remarks(r)) ", \"changes\": [" list "], \"commands\": " json_list(commands[r] "", "\036") json_diff(r)
}

function json_diff(r,   i, line, count) {
	for (i = first_hunk(r); i <= detail_count[r]; i++) line[++count] = details[r, i] "\n"
	return count ? ", " member("diff", joined_items(line, 1, count, "")) : ""
}
