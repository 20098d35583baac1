# apt, set up never to ask, and to keep edited configuration.

apt_get() {
	DEBIAN_FRONTEND=noninteractive APT_LISTCHANGES_FRONTEND=none APT_LISTBUGS_FRONTEND=none \
		UCF_FORCE_CONFFOLD=1 NEEDRESTART_MODE=l apt-get -q -y --allow-downgrades \
		-o APT::Cmd::Pattern-Only=true -o APT::Get::AutomaticRemove=false -o APT::Get::Purge=false \
		-o Dpkg::Options::=--force-confdef -o Dpkg::Options::=--force-confold "$@"
}

# A failure shows in the real transaction. plan must not write apt's caches.
apt_removals() {
	[ "$mode" = apply ] || set -- -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= "$@"
	apt_get --simulate -o Dir::Log::Planner= "$action" "$@" 2>&1 | awk '$1 == "Remv" { print $2 }'
}

# The host's own limit counts, if it has one.
apt_lock_seconds() {
	apt-config dump | awk -F '"' '/^DPkg::Lock::Timeout / && $2 > 0 { limit = $2 } END { print limit ? limit : 300 }'
}

apt_transact() {
	[ -n "$removals" ] || set -- --no-remove "$@"
	set -- apt_get -o "DPkg::Lock::Timeout=$(apt_lock_seconds)" "$action" "$@"
	complaints=$(logged "$@") && return
	case $complaints in
	*'dpkg was interrupted'*)
		DEBIAN_FRONTEND=noninteractive logged dpkg --force-confdef --force-confold --configure -a >/dev/null
		complaints=$(logged "$@") && return
		;;
	*'Could not get lock'* | *'Unable to acquire'*) has_waited=1 ;;
	esac
	say "$complaints"
	return 1
}

# apt-get update does not wait for its own lock.
apt_refresh() {
	seconds_left=$(apt_lock_seconds)
	while ! logged apt-get -q update && [ "$seconds_left" -gt 0 ] && grep -q 'Could not get lock' "$state_dir/packages.log"; do
		sleep 2
		seconds_left=$((seconds_left - 2))
	done
}
