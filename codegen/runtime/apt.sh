# apt, set up never to ask, and to keep edited configuration.

unasked() {
	DEBIAN_FRONTEND=noninteractive APT_LISTCHANGES_FRONTEND=none APT_LISTBUGS_FRONTEND=none \
		UCF_FORCE_CONFFOLD=1 NEEDRESTART_MODE=l "$@"
}

apt_get() {
	[ -z "$script_path" ] || set -- -o DPkg::Path="$script_path" "$@"
	unasked apt-get -q -y --allow-downgrades \
		-o APT::Cmd::Pattern-Only=true -o APT::Get::AutomaticRemove=false -o APT::Get::Purge=false \
		-o Dpkg::Options::=--force-confdef -o Dpkg::Options::=--force-confold "$@"
}

# apt's refusal (100) shows in the real transaction. plan must not write apt's caches.
apt_simulate() {
	[ "$mode" = apply ] || set -- -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= "$@"
	simulation=$(apt_get --simulate -o quiet=1 -o Dir::Log::Planner= "$action" "$@" 2>&1)
	case $?:$simulation in
	0:* | 100:*'is a virtual package'*'no installation candidate'*) are_names_resolved=1 ;;
	100:*) are_names_resolved=0 ;;
	*)
		say "apt could not tell what this would remove"
		return 1
		;;
	esac
	removals=$(say "$simulation" | awk '$1 == "Remv" { print $2 }') || return
	arrivals=$(say "$simulation" | awk '
		/^(Inst|Conf|Skipping) / { sub(/,$/, "", $2); print $2 }
		/ is already the newest / { print $1 }
		/^Reinstallation of / { print $3 }')
}

apt_providers() {
	apt-cache -o APT::Cmd::Pattern-Only=true -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= showpkg "$1" |
		awk 'is_provider { print $1 } /^Reverse Provides:/ { is_provider = 1 }'
}

# The host's own limit counts, if it has one.
apt_lock_limit() {
	apt-config dump | awk -F '"' '/^DPkg::Lock::Timeout / && $2 > 0 { print $2 }'
}

apt_transact() {
	[ -n "$removals" ] || set -- --no-remove "$@"
	logged apt_get -o DPkg::Lock::Timeout=0 "$action" "$@"
}

# A transaction that was cut short makes apt refuse all other work. Succeeds if
# the complaints call for a remedy that has not been tried yet.
apt_mend() {
	case $has_finished_dpkg:$has_mended:$complaints in
	0:*'dpkg was interrupted'*)
		has_finished_dpkg=1
		finish_dpkg >/dev/null || true
		;;
	?:0:*"Try 'apt --fix-broken"*)
		has_mended=1
		logged apt_get --no-remove --fix-broken install >/dev/null || true
		;;
	*) return 1 ;;
	esac
}

# apt leaves pending triggers alone.
run_triggers() (
	select_transaction 0 apt '' install
	restrain_package_scripts
	finish_dpkg
)

finish_dpkg() {
	logged unasked dpkg --force-confdef --force-confold --configure -a
}
