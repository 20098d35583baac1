# Waiting for the lock of a package manager.

start_lock_timer() {
	seconds_left=$("${manager}_patience")
	seconds_left=${seconds_left:-300}
	! is_of_this_run lock-waited || seconds_left=0
}

# Sets complaints to what a command prints, and tries it again while a lock is in
# its way: apt can wait for only one of its locks, and dnf only without a limit.
# All the tries of a transaction share seconds_left, and a run waits in vain only once.
# requires: sleep
despite_locks() {
	while :; do
		tried_at=$(seconds_since_boot)
		complaints=$("$@") && return
		"${manager}_is_locked" "$complaints" || return
		[ "$seconds_left" -gt 0 ] || ! keep_state lock-waited "$run_id" || return
		sleep 2
		now=$(seconds_since_boot)
		seconds_left=$((seconds_left - (now > tried_at ? now - tried_at : 2)))
	done
}

# Unlike the time of day, this does not jump when the clock is first set. It is
# 0 where /proc shows only processes.
seconds_since_boot() {
	uptime=0
	[ ! -r /proc/uptime ] || read -r uptime _ </proc/uptime
	say "${uptime%.*}"
}
