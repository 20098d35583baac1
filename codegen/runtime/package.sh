# Installing and removing packages, whichever the package manager.

# change_packages MANAGER UNWANTED ACTION RESOURCE:ITEM...
change_packages() (
	select_transaction "$@"
	shift 3
	[ "$image" = 0 ] || forbid_starting_services
	[ "$manager" != apt ] || start_lock_timer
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

foresee_removals() (
	select_transaction "$@"
	shift 3
	together_or_alone refuse_undeclared_removals "$@"
)

# Package scripts should see the time zone of the host.
select_transaction() {
	manager=$1 unwanted=$2 action=$3 index_trouble=''
	unset TZ
	cd "$packages_dir" 2>/dev/null || true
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
	refuse_undeclared_removals "$@" || return
	case $manager in
	apt) apt_transact "$@" ;;
	dnf) dnf_transact "$@" ;;
	esac && return
	say "$index_trouble"
	return 1
}

# Sets removals to all that would go.
refuse_undeclared_removals() {
	case $manager in
	apt) removals=$(apt_removals "$@") ;;
	dnf) removals=$(dnf_removals "$@") ;;
	esac || {
		say "$manager could not tell what this would remove"
		return 1
	}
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
	apt) apt_refresh ;;
	dnf) logged dnf -y makecache --refresh --setopt='*.skip_if_unavailable=1' ;;
	esac >/dev/null
	index_trouble=$(awk '/^(E:|W: Failed|Error)/ && ++count < 3 { print "refreshing the index:", substr($0, 1, 250) }' "$state_dir/packages.log")
	keep_state index-refreshed "$run_id"
}

# A daemon that a package starts would hold a pipe open for ever, so the output
# goes to a file. Only its complaints are passed on.
# requires: grep
logged() {
	"$@" >"$state_dir/packages.log" 2>&1 && return
	grep -E '^(E:|dpkg: |[Ee]rror|No match| *Problem| +- | .*(Depends|Conflicts|Breaks):)' "$state_dir/packages.log"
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
