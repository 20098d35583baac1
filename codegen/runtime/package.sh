# Installing and removing packages, whichever the package manager.

# change_packages MANAGER UNWANTED ACTION RESOURCE:ITEM...
change_packages() (
	select_transaction 0 "$@"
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

# foresee_refusals INDEX_WILL_CHANGE, and then as for change_packages.
foresee_refusals() (
	select_transaction "$@"
	shift 4
	together_or_alone vet "$@"
)

# Package scripts should see the time zone of the host. dnf would translate what
# it prints into LANGUAGE, whatever the locale.
select_transaction() {
	index_will_change=$1 manager=$2 unwanted=$3 action=$4 index_trouble='' script_path=''
	unset TZ LANGUAGE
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

# A daemon that a package starts would hold a pipe open for ever, so the output
# goes to a file. Only its complaints are passed on.
# requires: grep
logged() {
	"$@" >"$state_dir/packages.log" 2>&1 && return
	grep -E '^(E:|dpkg: |(RPM: )?[Ee]rror|No match|.* already locked by |Malformed lock| *Problem| +- | .*(Depends|Conflicts|Breaks):)' "$state_dir/packages.log"
	say "(see $state_dir/packages.log)"
	return 1
}
