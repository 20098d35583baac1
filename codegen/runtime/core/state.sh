# What is kept between runs.

# Replaces a file in the state folder with the given lines.
# requires: mv
save_state() {
	state_file=$state_dir/$1 && shift
	say "$@" >"$state_file.new" && mv -f "$state_file.new" "$state_file"
}

# For bookkeeping that must not hold up a lock, even on a full disk.
keep_state() { save_state "$@" 9<&- || say "datum: could not save $state_dir/$1" >&2; }

# requires: rm
forget_state() { rm -f "$state_dir/$1"; }

# note_notice NOTICE +REF|-REF. Without the note, the change must not happen,
# not even as part of a batch.
note_notice() {
	say "$2" >>"$state_dir/owed.$1" && return
	stopped_batch=0
	return 1
}
