# apt, set up never to ask, and to keep edited configuration.

unasked() {
	DEBIAN_FRONTEND=noninteractive APT_LISTCHANGES_FRONTEND=none APT_LISTBUGS_FRONTEND=none \
		UCF_FORCE_CONFFOLD=1 NEEDRESTART_MODE=l "$@"
}

apt_get() {
	unasked apt-get -q -y --allow-downgrades \
		-o APT::Cmd::Pattern-Only=true -o APT::Get::AutomaticRemove=false -o APT::Get::Purge=false \
		-o Dpkg::Options::=--force-confdef -o Dpkg::Options::=--force-confold "$@"
}

# apt's refusal (100) shows in the real transaction. plan must not write apt's caches.
apt_removals() {
	[ "$mode" = apply ] || set -- -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= "$@"
	simulation=$(apt_get --simulate -o Dir::Log::Planner= "$action" "$@" 2>&1) || [ $? = 100 ] || return
	say "$simulation" | awk '$1 == "Remv" { print $2 }'
}

# The host's own limit counts, if it has one.
start_lock_timer() {
	seconds_left=$(apt-config dump | awk -F '"' '/^DPkg::Lock::Timeout / && $2 > 0 { limit = $2 } END { print limit ? limit : 300 }')
}

# apt can wait for only one of its locks, so it is tried again instead. All the
# tries of a transaction share seconds_left.
# requires: sleep
has_waited_for_lock() {
	[ "$seconds_left" -gt 0 ] && grep -q '^E: Could not get lock' "$state_dir/packages.log" || return
	sleep 2
	seconds_left=$((seconds_left - 2))
}

apt_transact() {
	has_finished_dpkg=0 has_mended=0
	until complaints=$(apt_try "$@"); do
		if has_waited_for_lock; then
			# The holder may have installed something that would now go too.
			[ -z "$removals" ] || refuse_undeclared_removals "$@" || return
		elif [ "$has_finished_dpkg" = 0 ] && grep -q 'dpkg was interrupted' "$state_dir/packages.log"; then
			has_finished_dpkg=1
			finish_dpkg >/dev/null
		elif [ "$has_mended" = 0 ] && grep -q "Try 'apt --fix-broken" "$state_dir/packages.log"; then
			# A transaction that was cut short makes apt refuse all other work.
			has_mended=1
			logged apt_get --no-remove --fix-broken install >/dev/null
		else
			say "$complaints"
			return 1
		fi
	done
}

apt_try() {
	[ -n "$removals" ] || set -- --no-remove "$@"
	logged apt_get -o DPkg::Lock::Timeout=0 "$action" "$@"
}

finish_dpkg() {
	logged unasked dpkg --force-confdef --force-confold --configure -a
}

apt_refresh() {
	until logged apt-get -q update; do
		has_waited_for_lock || return
	done
}
