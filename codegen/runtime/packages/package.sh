# Installing and removing packages, whichever the package manager.

# select_transaction PURPOSE UNWANTED ACTION. The purpose is apply, plan, or guess
# for a plan that has yet to add a source. Package scripts should see the time zone
# of the host. dnf would translate what it prints into LANGUAGE, whatever the locale.
select_transaction() {
	purpose=$1 unwanted=$2 action=$3 index_trouble=''
	unset TZ LANGUAGE
	find_manager
}

begin_transaction() {
	select_transaction apply "$1" "$2"
	restrain_package_scripts
	start_lock_timer
}

transact() {
	remedies=''
	until despite_locks vet_and_transact "$@"; do
		"${manager}_mend" && continue
		say "$complaints" "$index_trouble"
		return 1
	done
}

# Succeeds once for each remedy in a transaction.
is_untried() {
	case $remedies in *"$1"*) return 1 ;; esac
	remedies="$remedies $1"
}

# Each try is vetted anew, since whoever held a lock may have changed the host.
vet_and_transact() { vet "$@" && "${manager}_transact" "$@"; }

# Once a run, unless a Repository changes. A source that is down need not matter,
# but it may be why a package is not found.
# requires: awk
refresh_index() {
	refreshed_in=''
	[ ! -f "$state_dir/index-refreshed" ] || read -r refreshed_in <"$state_dir/index-refreshed"
	[ "$refreshed_in" != "$run_id" ] || return 0
	despite_locks "${manager}_refresh"
	index_trouble=$(awk '/^(E:|W: Failed|Error)/ && ++count < 3 { print "refreshing the index:", substr($0, 1, 250) }' "$state_dir/packages.log")
	keep_state index-refreshed "$run_id"
}

# A daemon that a package starts would hold a pipe open for ever, so the output
# goes to a file. Only its complaints are passed on.
# requires: grep
logged() {
	"$@" >"$state_dir/packages.log" 2>&1 && return
	grep -E '^(E:|dpkg: |(RPM: )?[Ee]rror|No match|.* already locked by |Malformed lock| *Problem| +- | .*(Depends|Conflicts|Breaks):)' "$state_dir/packages.log"
	complain "(see $state_dir/packages.log)"
}
