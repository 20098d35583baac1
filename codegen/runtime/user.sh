# Changing users. The planner chooses the flags.

# requires: useradd
add_user() {
	useradd "$@"
}

# requires: usermod
change_user() {
	usermod "$@"
}

# requires: userdel
remove_user() {
	userdel "$1"
}

# requires: gpasswd
leave_group() {
	gpasswd --delete "$1" "$2"
}

# requires: chage
stop_ageing() {
	chage --maxdays -1 "$1"
}

# set_password NAME LOCK FILE. The hash goes from file to pipe, and is never in
# a variable or an argument. An empty one would let anyone in.
# requires: chpasswd
set_password() {
	awk -v start="$1:$2" 'NR == 1 { sub(/\r$/, ""); if ($0 != "") print start $0 }' <"$3" |
		chpasswd -e >/dev/null 2>&1 ||
		{
			say "chpasswd did not accept the hash, or could not write it"
			return 1
		}
}

# userdel spares a group that has another member, and root gains nothing by being one.
# requires: gpasswd
guard_group() {
	gpasswd --add root "$1"
}

# restore_group NAME GID IS_GUARDED. userdel may have taken the group with it.
# requires: gpasswd groupadd
restore_group() {
	[ -z "$3" ] || gpasswd --delete root "$1"
	getent group "$1" >/dev/null || groupadd --non-unique --gid "$2" "$1" || return
	forget_state "group-of.$1"
}
