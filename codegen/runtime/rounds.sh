# The rounds of a run, and what is kept between runs.

# In each round the planner reads the host and writes a journal: what to print,
# the results so far, and the steps to take next. The round after that reads the
# host again to see what the steps did. With nothing to do there is one round.
converge() {
	journal='' outcomes=''
	while :; do
		journal=$(plan_round 9<&-) || refuse 1 "could not read the host"
		each_line obey
		# A daemon must not inherit the lock.
		outcomes=$(each_line take_step 2>&1 9<&-)
		[ "$mode" != apply ] || sweep_stages
	done
}

plan_round() {
	IFS=$separator
	umask 077
	{
		manifest
		list_accounts 2>/dev/null
		say journal "$journal" outcomes "$outcomes"
	} | DATUM_SECRETS=$secrets_dir DATUM_PACKAGES=$packages_dir awk -v mode="$mode" -v json="$json" -v diff="$diff" -v image="$image" -v is_root="$is_root" \
		-v host="$host" -v digest="$digest" -v state_dir="$state_dir" "$planner"
}

# Only root can list shadow. A list that broke off may lack its line end.
list_accounts() {
	say passwd && getent passwd && say group && getent group && say shadow &&
		{ getent shadow || [ "$is_root" = 0 ]; } && say whole && return
	say ''
}

# Hands one entry of the manifest to the planner.
resource() {
	printf '%b\n' "$*"
}

# Calls a function with the fields of each line of the journal.
each_line() {
	failed_resource=''
	IFS=$newline
	for line in $journal; do
		IFS=$separator
		# shellcheck disable=SC2086
		"$1" $line
	done
}

obey() {
	unset IFS
	kind=$1
	shift
	case $kind in
	print) say "$@" ;;
	save) keep_state "$@" ;;
	exit) quit "$1" ;;
	esac
}

# What a step prints explains a failure, but only the next round can tell
# whether there was one.
take_step() {
	unset IFS
	[ "$1" = step ] && [ "$2" != "$failed_resource" ] && [ "$2" != "${stopped_batch-}" ] || return 0
	step_resource=$2
	shift 2
	printf '\nbegin\037%s\n' "$step_resource"
	"$@" && return
	printf '\nfailed\037%s exited with status %s\n' "$1" "$?"
	[ "$step_resource" = 0 ] || failed_resource=$step_resource
}

# Replaces a file in the state folder with the given lines.
# requires: mv
save_state() {
	state_file=$state_dir/$1
	shift
	say "$@" >"$state_file.new" && mv -f "$state_file.new" "$state_file"
}

# For bookkeeping that must not hold up a lock, even on a full disk.
keep_state() {
	save_state "$@" 9<&- || say "datum: could not save $state_dir/$1" >&2
}

# Without the note, the change must not happen, not even as part of a batch.
note_debt() {
	say "$2" >>"$state_dir/owed.$1" && return
	stopped_batch=0
	return 1
}

# requires: rm
forget_state() {
	rm -f "$state_dir/$1"
}
