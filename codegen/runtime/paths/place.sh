# Giving things their owner and mode, and putting them in place.

# set_access OWNER MODE PATH... Without the 0, GNU's chmod keeps a folder's setgid.
# requires: chmod
set_access() {
	access_owner=$1 access_mode=$2 && shift 2
	{ [ -z "$access_owner" ] || set_owner -h "$access_owner" "$@"; } && { [ -z "$access_mode" ] || chmod "0$access_mode" "$@"; }
}

# GNU's chown takes a number for a name unless it has a plus, which BusyBox's refuses.
# requires: chown
set_owner() {
	chown_flags=$1 ids=$2 && shift 2
	chown "$chown_flags" "+${ids%:*}:+${ids#*:}" "$@" 2>/dev/null || chown "$chown_flags" "$ids" "$@"
}

# put_in_place ./NAME... moves from the stage to its folder.
# Naming the folder, not the target, keeps mv from following a link there.
# requires: mv
# if present: restorecon
put_in_place() {
	mv -f "$@" .. || complain "(is it a mount point?)" || return
	[ -e /sys/fs/selinux/enforce ] && command -v restorecon >/dev/null || return 0
	for placed; do restorecon -R ".$placed" || return; done
}

# make_folder FOLDER NAME OWNER MODE
# requires: mkdir
make_folder() { enter_stage "$1" && mkdir "./$2" && set_access "$3" "$4" "./$2" && put_in_place "./$2"; }

# change_folder PATH OWNER MODE
change_folder() (pin "$1" && set_access "$2" "$3" .)

# remove_entry FOLDER NAME
# requires: rm
remove_entry() (pin "$1" && rm -f "./$2")

# Leaves versioned_tool empty if the tool failed. BusyBox refuses the option, but names itself.
is_gnu() {
	[ "${versioned_tool-}" = "$1" ] || versioned_tool=$1 tool_version=$("$1" --version 2>&1) ||
		case $tool_version in *BusyBox*) ;; *) versioned_tool='' ;; esac
	case $tool_version in
	*GNU*) ;;
	*) return 1 ;;
	esac
}
