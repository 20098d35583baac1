#!/bin/sh
# Checks all shell and awk code against POSIX. Run from the top of the checkout.
set -eu

shellcheck -s sh .ci/run .ci/*.sh codegen/bundle/run.sh

# The runtime's files share variables, so they are checked as one script that
# sources them all; findings still name the file and line. The compiler assigns
# some variables, so unassigned ones (SC2154) are left to the golden scripts.
printf '. %s\n' codegen/runtime/*/*.sh | shellcheck -s sh --external-sources --check-sourced --exclude=SC2154 -

find golden -name '*.sh' -exec shellcheck -s sh {} +

# Parses without running. Only syntax can be checked, since the runtime calls
# dispatch functions that are generated for each manifest.
parse_awk() {
	for file; do
		shift
		set -- "$@" -f "$file"
	done
	gawk --posix --pretty-print=/dev/null "$@"
}

parse_awk .ci/test-report.awk
parse_awk codegen/runtime/*/*.awk
