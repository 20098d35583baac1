# What folders hold.

# Lists what matches each "FOLDER/GLOB" of a set, as entry[FOLDER, n] with
# entry_is_plain for files and links. A name may hold line breaks, but no slash.
function list_entries(patterns,   count, i, line, path, parent) {
	split("", entry_count)
	count = capture_each("IFS=; list() { for p; do for f in \"${p%/*}\"/${p##*/}; do " \
		"if [ -L \"$f\" ] || [ -f \"$f\" ]; then k=1; elif [ -e \"$f\" ]; then k=0; else continue; fi; " \
		"printf \"%s%s//\\n\" $k \"$f\"; done; done; }; list", patterns)
	for (i = 1; i <= count; i++) {
		for (line = output[i]; line !~ /\/\/$/ && i < count;) line = line "\n" output[++i]
		path = substr(line, 2, length(line) - 3)
		if (base_of(path) ~ /^\.\.?$/ || path in is_assumed && stat_of[path] == "missing") continue
		parent = parent_of(path)
		entry[parent, ++entry_count[parent]] = path
		entry_is_plain[path] = line ~ /^1/
	}
}

function is_declared(path,   other) {
	if (first_time("declared places")) for (other in declared_paths) declared_places[place_of(other)] = 1
	return (path in declared_places)
}

function ask_for_all_entries(folder_path, patterns) {
	patterns[child_of(folder_path, "*")] = patterns[child_of(folder_path, ".*")] = 1
}
