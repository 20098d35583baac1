# The observe command: what the host has of each resource.

function observe_all(   r, overall) {
	overall = "observed"
	for (r = 1; r <= total; r++) {
		if (r in whole_of) continue
		select_resource(r)
		say(ref[r])
		observed = ""
		observe()
		report_remarks(r)
		if (state[r] == "failed") overall = "failed"
		add_document(member("ref", ref[r]) ", " member("message", remarks(r)) ", \"observed\": {" observed "}")
	}
	finish(overall, "resources")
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

function show_number(field, number) {
	show_typed(field, number, sprintf("%.0f", number))
}

function show_names(field, names) {
	show_typed(field, names, json_list(names, ","))
}
