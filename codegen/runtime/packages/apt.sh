# apt, set up never to ask, and to keep edited configuration.

apt_exists() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

# apt takes these for the same package as the name alone, and calls it that.
# requires: sed
# if present: dpkg
apt_names() { native=$(dpkg --print-architecture) && say "$@" | sed -E "s/:($native|all|native)\$//"; }

# A name alone means the native package, and an epoch of 0 goes without saying.
# if present: apt-mark dpkg dpkg-query
apt_state() {
	version=${2#0:} asked=$1
	case $1 in *:*) set -- "$1" ;; *) set -- "$1:all" "$1:$(dpkg --print-architecture)" ;; esac
	# shellcheck disable=SC2016
	listing=$(dpkg-query -W -f '${db:Status-Eflag} ${db:Status-Status} ${Version} ' "$@" 2>/dev/null) || [ $? = 1 ] || return
	case $listing in
	reinst*) say broken ;;
	*" installed $version${version:+ }"*) if [ -n "$(apt-mark showauto "$asked")" ]; then say automatic; else say present; fi ;;
	*triggers*) say unfinished ;;
	'' | *not-installed* | *config-files*) say absent ;;
	*) say outdated ;;
	esac
}

unasked() {
	DEBIAN_FRONTEND=noninteractive APT_LISTCHANGES_FRONTEND=none APT_LISTBUGS_FRONTEND=none \
		UCF_FORCE_CONFFOLD=1 NEEDRESTART_MODE=l "$@"
}

# if present: apt-get
# shellcheck disable=SC2086
apt_get() {
	[ -z "${script_path-}" ] || set -- -o DPkg::Path="$script_path" "$@"
	unasked apt-get -q -y --allow-downgrades \
		-o APT::Cmd::Pattern-Only=true -o APT::Get::AutomaticRemove=false -o APT::Get::Purge=false \
		-o Dpkg::Options::=--force-confdef -o Dpkg::Options::=--force-confold -o Dpkg::Use-Pty=0 "$@" ${exclusions-}
}

# if present: apt-get
apt_refresh() { logged apt-get -q -o APT::Update::Error-Mode=any "$@" update; }

# if present: apt-mark
apt_mark() { logged apt-mark manual "$1"; }

apt_without() { say "$1-"; }

# apt's refusal (100) shows in the real transaction. plan must not write apt's caches.
# requires: awk
apt_simulate() {
	[ "$purpose" = apply ] || set -- -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= "$@"
	simulation=$(apt_get --simulate -o quiet=1 -o Dir::Log::Planner= "$action" "$@" 2>&1)
	case $?:$simulation in
	0:* | 100:*'is a virtual package'*'no installation candidate'*) ;;
	100:*) say '?' ;;
	*) say "apt could not tell what this would remove" && return 1 ;;
	esac
	say "$simulation" | awk '
		$1 == "Remv" { print "-" $2 }
		/^(Inst|Conf|Skipping) / { sub(/,$/, "", $2); print "+" $2 }
		/ is already the newest / { print "+" $1 }
		/^Reinstallation of / { print "+" $3 }'
}

# requires: awk
# if present: apt-cache
apt_providers() {
	apt-cache -o APT::Cmd::Pattern-Only=true -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= showpkg "$1" |
		awk 'is_provider { print $1 } /^Reverse Provides:/ { is_provider = 1 }'
}

# requires: awk
# if present: apt-config
apt_patience() { apt-config dump | awk -F '"' '/^DPkg::Lock::Timeout / && $2 > 0 { print $2 }'; }

# One of dpkg's comes with what led up to it.
# requires: awk
apt_complaints() { awk '/^dpkg: error/ { print last; more = 2 } more-- > 0 || /^(E:|dpkg: |[Ee]rror)|[Ff]ailed|(Depends|Conflicts|Breaks):/; { last = $0 }' "$1"; }

apt_is_locked() { case $1 in *'E: Could not get lock'*) ;; *) false ;; esac }

apt_transact() {
	[ -n "$removals" ] || set -- --no-remove "$@"
	logged apt_get -o DPkg::Lock::Timeout=0 "$action" "$@"
}

# A transaction that was cut short makes apt refuse all other work.
apt_mend() {
	case $complaints in
	*'dpkg was interrupted'*) is_untried finish && { finish_dpkg || true; } ;;
	*"Try 'apt --fix-broken"*) is_untried fix && { logged apt_get --no-remove --fix-broken install || true; } ;;
	*) false ;;
	esac >/dev/null
}

# apt leaves pending triggers alone.
finish_packages() (begin_transaction '' install; finish_dpkg)

# if present: dpkg
finish_dpkg() { logged unasked dpkg --force-confdef --force-confold --configure -a; }

# During the boot, a package's script may start a unit that waits for this very
# run, as one that comes after cloud-init does. So those scripts get a systemctl
# that leaves the job in the queue after systemd's usual time for a start.
# requires: chmod mkdir rm timeout
# if present: apt-config
# shellcheck disable=SC2016
apt_restrain() {
	is_booting || return 0
	trap 'rm -rf "$state_dir/boot"' 0
	mkdir -p "$state_dir/boot" && say '#!/bin/sh' "real=$(command -v systemctl)" \
		'case $* in *start* | *reload* | *--now*) ;; *) exec "$real" "$@" ;; esac' \
		'timeout 90 "$real" "$@" || { status=$?; [ "$status" = 124 ] || exit "$status"; }' \
		>"$state_dir/boot/systemctl" && chmod 755 "$state_dir/boot/systemctl" || exit
	script_path=$(apt-config dump --format '%v' DPkg::Path)
	script_path=$state_dir/boot:${script_path:-$PATH}
	PATH=$state_dir/boot:$PATH
}
