# Reduces the output of go test -v to that of a plain go test, then lists the
# skipped tests by reason. With CI=true, a skip makes it exit 1.

# Prints what a test logged, and forgets it.
function print_log(name) {
	printf "%s", logged[name]
	delete logged[name]
}

# The reason for a skip is the last message that the test logged.
function record_skip(name,    reason) {
	reason = (name in last_message) ? last_message[name] : "no reason given"
	if (!(reason in skipped))
		reasons[++reason_count] = reason
	skipped[reason] = skipped[reason] "    " name "\n"
	skip_count++
}

/^=== (RUN|PAUSE|CONT|NAME) / {
	current = $3
	started[current] = 1
	next
}

/^ *--- (PASS|SKIP|FAIL): .* \([0-9.]+s\)$/ && ($3 in started) {
	if ($2 == "SKIP:")
		record_skip($3)
	if ($2 == "FAIL:") {
		print
		print_log($3)
	}
	delete logged[$3]
	current = ""
	next
}

/^PASS$/ || /^\?.*\[no test files\]$/ {
	next
}

# The end of a package. Logs still held belong to tests that a panic or a
# time-out cut short.
/^(ok  |FAIL)\t/ {
	for (test in logged)
		print_log(test)
	split("", last_message)
	current = ""
}

current != "" && /^    / {
	logged[current] = logged[current] $0 "\n"
	if (match($0, /^ +[^ :]+\.go:[0-9]+: /))
		last_message[current] = substr($0, RLENGTH + 1)
	next
}

{
	print
	fflush()
}

END {
	if (!skip_count)
		exit 0
	printf "\nSkipped (%d):\n", skip_count
	for (i = 1; i <= reason_count; i++)
		printf "  %s\n%s", reasons[i], skipped[reasons[i]]
	if (ENVIRON["CI"] == "true") {
		print "FAIL: with CI=true, every test must run"
		exit 1
	}
}
