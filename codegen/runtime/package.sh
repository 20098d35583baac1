# Installing and removing packages, whichever the package manager.

# change_packages MANAGER UNWANTED ACTION RESOURCE:ITEM...
change_packages() (
	select_transaction "$@"
	shift 3
	restrain_package_scripts
	start_lock_timer
	if [ "$action" != remove ]; then
		! are_enough_alone "$@" || return 0
		refresh_index
	fi
	together_or_alone transact "$@"
)

# Package files that need nothing more must not wait for sources that are out of reach.
# shellcheck disable=SC2086
are_enough_alone() {
	sort_items "$@"
	[ "$files" = "$items" ] && transact $files >/dev/null
}

foresee_refusals() (
	select_transaction "$@"
	shift 3
	together_or_alone vet "$@"
)

# Package scripts should see the time zone of the host. dnf would translate what
# it prints into LANGUAGE, whatever the locale.
select_transaction() {
	manager=$1 unwanted=$2 action=$3 index_trouble='' script_path=''
	unset TZ LANGUAGE
	cd "$packages_dir" 2>/dev/null || true
}

restrain_package_scripts() {
	if [ "$image" = 1 ]; then
		forbid_starting_services
	elif [ "$manager" = apt ]; then
		bound_starts_during_boot
	fi
}

sort_items() {
	items='' files=''
	for item; do
		items="$items ${item#*:}"
		case $item in *:./*) files="$files ${item#*:}" ;; esac
	done
}

# One bad item must not fail the others. Package files may need each other, so
# they get one more try together.
# shellcheck disable=SC2086
together_or_alone() {
	attempt=$1
	shift
	sort_items "$@"
	if [ $# -gt 1 ]; then
		! "$attempt" $items >/dev/null || return 0
		[ -z "$files" ] || [ "$files" = "$items" ] || "$attempt" $files >/dev/null
	fi
	for item; do
		take_step step "${item%%:*}" "$attempt" "${item#*:}"
	done
}

transact() {
	has_finished_dpkg=0 has_mended=0
	until patiently vet_and_transact "$@"; do
		apt_mend && continue
		say "$complaints" "$index_trouble"
		return 1
	done
}

# Each try is vetted anew, since whoever held a lock may have changed the host.
vet_and_transact() {
	vet "$@" || return
	case $manager in
	apt) apt_transact "$@" ;;
	dnf) dnf_transact "$@" ;;
	esac
}

# A simulation sets removals to all that would go, and arrivals to all that the
# manager would install, or finds installed already.
vet() {
	case $manager in
	apt) apt_simulate "$@" ;;
	dnf) dnf_simulate "$@" ;;
	esac || return
	[ "$action" = remove ] || [ "$are_names_resolved" = 0 ] || refuse_substitutes "$@" || return
	refuse_undeclared_removals
}

# Both managers take a name that no package has for a hint: at a provider, at
# another architecture, or at a shorter name with something appended.
refuse_substitutes() {
	for wanted; do
		case $wanted in ./*) continue ;; esac
		case $newline$arrivals$newline in *"$newline${wanted%%=*}$newline"*) continue ;; esac
		providers=$(providers_of "${wanted%%=*}")
		if [ -n "$providers" ]; then
			say "$wanted is a virtual package; declare one that provides it:$providers"
		else
			say "$manager would take $wanted for a package of another name or architecture"
		fi
		return 1
	done
}

# A line of several words is a remark of the tool.
# requires: sort
providers_of() {
	case $manager in
	apt) apt_providers "$1" ;;
	dnf) dnf_providers "$1" ;;
	esac 2>/dev/null | sort -u | awk -v name="$1" 'NF == 1 && $1 != name { printf " %s", $1 }'
}

refuse_undeclared_removals() {
	undeclared=''
	for package in $removals; do
		case " $unwanted " in
		*" $package "*) ;;
		*) undeclared="$undeclared $package" ;;
		esac
	done
	[ -z "$undeclared" ] && return
	say "this would remove packages that are not declared absent:$undeclared"
	return 1
}

# Once a run, unless a Repository changes. A source that is down need not matter,
# but it may be why a package is not found.
refresh_index() {
	[ ! -f "$state_dir/index-refreshed" ] || read -r refreshed_in <"$state_dir/index-refreshed"
	[ "${refreshed_in-}" != "$run_id" ] || return 0
	case $manager in
	apt) patiently logged apt-get -q update ;;
	dnf) patiently logged dnf_with -y makecache --refresh --setopt='*.skip_if_unavailable=1' ;;
	esac
	index_trouble=$(awk '/^(E:|W: Failed|Error)/ && ++count < 3 { print "refreshing the index:", substr($0, 1, 250) }' "$state_dir/packages.log")
	keep_state index-refreshed "$run_id"
}

start_lock_timer() {
	seconds_left=''
	[ "$manager" != apt ] || seconds_left=$(apt_lock_limit)
	seconds_left=${seconds_left:-300}
}

# Sets complaints to what a command prints, and tries it again while a lock is in
# its way: apt can wait for only one of its locks, and dnf only without a limit.
# All the tries of a transaction share seconds_left.
# requires: sleep
patiently() {
	while :; do
		tried_at=$(seconds_since_boot)
		complaints=$("$@") && return
		is_locked && [ "$seconds_left" -gt 0 ] || return
		sleep 2
		now=$(seconds_since_boot)
		seconds_left=$((seconds_left + tried_at - now))
	done
}

# As apt, dnf and rpm put it.
is_locked() {
	case $complaints in
	*'E: Could not get lock'* | *' already locked by '* | *'transaction lock on '*'temporarily unavailable'*) ;;
	*) return 1 ;;
	esac
}

# Unlike the time of day, this does not jump when the clock is first set.
seconds_since_boot() {
	read -r uptime _ </proc/uptime
	say "${uptime%.*}"
}

# A daemon that a package starts would hold a pipe open for ever, so the output
# goes to a file. Only its complaints are passed on.
# requires: grep
logged() {
	"$@" >"$state_dir/packages.log" 2>&1 && return
	grep -E '^(E:|dpkg: |(RPM: )?[Ee]rror|No match|.* already locked by |Malformed lock| *Problem| +- | .*(Depends|Conflicts|Breaks):)' "$state_dir/packages.log"
	say "(see $state_dir/packages.log)"
	return 1
}

# Debian's packages ask policy-rc.d. This one allows everything outside this
# run, so it does no harm if a killed run leaves it behind.
forbid_starting_services() {
	export DATUM_IMAGE=1 SYSTEMD_OFFLINE=1
	policy=/usr/sbin/policy-rc.d
	if [ -e "$policy" ] || [ -L "$policy" ]; then
		grep -qs DATUM_IMAGE "$policy" || return 0
	fi
	# shellcheck disable=SC2016
	say '#!/bin/sh' '[ -z "$DATUM_IMAGE" ] || exit 101' >"$policy.new" && chmod 755 "$policy.new" && mv -f "$policy.new" "$policy" || exit
	trap 'rm -f "$policy"' 0
}
