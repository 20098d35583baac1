# Reading the host: commands, files, and the surveys that the shell hands in.

# Puts the next line of a module's survey in $0, or else sets status. The module
# must read all of it in MODULE_on_start. Empty lines are left out.
function next_of_survey() {
	while ((getline) > 0 && $0 !~ /^\037/) if ($0 != "") return 1
	status = sub(/^\037/, "") ? $0 + 0 : 127
	return 0
}

# Like capture, for the whole of the survey.
function read_survey(   count) {
	split("", output)
	while (next_of_survey()) output[++count] = $0
	return count + 0
}

function quoted(text,   piece, count, i) {
	count = split(text, piece, "\047")
	text = piece[1]
	for (i = 2; i <= count; i++) text = text "\047\\\047\047" piece[i]
	return "\047" text "\047"
}

# Puts the lines that a command prints in output[1..n] and returns n. Its exit
# status, which close() does not report portably, goes in status.
function capture(command) {
	split("", output)
	return capture_more(command, 0)
}

function capture_more(command, count,   line) {
	command = "{ " command "\n} 2>/dev/null </dev/null; printf \"\\n%s\\n\" $?"
	while ((command | getline line) > 0) output[++count] = line
	close(command)
	status = count in output ? output[count] + 0 : 127
	delete output[count--]
	if (output[count] == "") delete output[count--]
	return count < 0 ? 0 : count
}

# Captures a command that is given every key of a set as an argument: once, or
# as often as the limit on the length of one argument demands. status is the highest.
function capture_each(command, set,   key, words, count, highest) {
	split("", output)
	for (key in set) {
		words = words " " quoted(key)
		if (length(words) < 110000) continue
		count = capture_more(command words, count)
		if (status > highest) highest = status
		words = ""
	}
	status = 0
	if (words != "") count = capture_more(command words, count)
	if (highest > status) status = highest
	return count + 0
}

# Captures stat for a set of paths. It exits 1 for a missing path and for a
# broken disk alike, so is_stat_unsure is set unless it accounts for every one.
# requires: stat
function capture_stat(command, paths,   count, i, unexplained, kept) {
	for (i in paths) unexplained++
	count = capture_each(command " 2>&1", paths)
	for (i = 1; i <= count && status < 2; i++) {
		if (output[i] !~ /^[^ ]*stat: /) output[++kept] = output[i]
		else if (output[i] !~ /: (No such|Not a dir|Permission|.*ymbolic link|.*name too long)/) continue
		unexplained--
	}
	if (unexplained > 0) doubt_stat()
	return kept + 0
}

function doubt_stat() {
	is_stat_unsure = 1
}

# A file that another user can swap for a pipe could stall its reader for ever.
function with_time_limit(command) {
	return "timeout -s KILL 60 " command
}

# Puts the lines of a file in output[1..n] and returns n, or -1 if it cannot be read.
function read_file(file,   count, line, result) {
	split("", output)
	while ((result = (getline line < file)) > 0) output[++count] = line
	close(file)
	return result < 0 ? -1 : count + 0
}
