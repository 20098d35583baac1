#!/bin/sh
# Runs every test, then lists the skipped ones. Arguments go to go test.
set -eu

status=$(mktemp)
trap 'rm -f "$status"' EXIT

# -v, because go test is otherwise silent about skips. -count=1, because the
# test cache sees neither the command that a test builds nor the hosts it uses.
# The status travels in a file since sh has no pipefail.
{
	code=0
	go test -v -count=1 -timeout 60m "$@" ./... 2>&1 || code=$?
	echo "$code" >"$status"
} | awk -f "$(dirname "$0")/test-report.awk"
exit "$(cat "$status")"
