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

# Once a run, unless a Repository changes. Succeeds if it has just read every source.
# One that is down need not matter, but it may be why a package is not found.
refresh_index() {
	! is_of_this_run index-refreshed || return
	despite_locks "${manager}_refresh" || index_trouble=$complaints
	keep_state index-refreshed "$run_id"
	[ -z "$index_trouble" ]
}

is_of_this_run() { [ -f "$state_dir/$1" ] && read -r recorded_in <"$state_dir/$1" && [ "$recorded_in" = "$run_id" ]; }

# A daemon that a package starts would hold a pipe open for ever, so the output
# goes to a file. Only its complaints are passed on.
logged() {
	"$@" >"$state_dir/packages.log" 2>&1 && return
	"${manager}_complaints" "$state_dir/packages.log"
	complain "(see $state_dir/packages.log)"
}

mark_wanted() (begin_transaction '' install && { despite_locks "${manager}_mark" "$1" || complain "$complaints"; })
