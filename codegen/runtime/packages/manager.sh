# Finding the host's package manager. Each has these functions, under its own name:
#
#   apt_exists              whether the host has it
#   apt_names NAME...       prints its own spelling of each
#   apt_state NAME VERSION  prints present, absent, automatic, outdated, unfinished or broken
#   apt_patience            prints the host's own limit on the wait for a lock, if it has one
#   apt_restrain            keeps the scripts of packages from hanging the boot
#   apt_refresh             reads the sources, and fails if one cannot be read
#   apt_mark NAME           records that a package is wanted for its own sake
#   apt_without NAME        prints the argument that keeps a package out of a transaction
#   apt_simulate ITEM...    prints "-NAME" for each package that would go, "+NAME" for each
#                           that would come or is there, and "?" if a name is unknown
#   apt_providers NAME      prints the packages that provide a name
#   apt_transact ITEM...    carries out $action
#   apt_complaints FILE     prints the lines of a log that say what went wrong
#   apt_is_locked TEXT      whether it complains of a lock that another holds
#   apt_mend                tries a remedy for $complaints, or fails

find_manager() {
	for manager in "${only_manager:-apt}" "${only_manager:-dnf}"; do
		! "${manager}_exists" || return 0
	done
	return 1
}

packages_survey() { find_manager && say "$manager"; }
