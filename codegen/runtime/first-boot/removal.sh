# Removing users and groups.

# userdel may take the group of the user's name with it.
# requires: userdel
remove_user() {
	read_user
	if [ -n "$uid" ]; then
		need_local passwd "$name"
		record_id passwd "$uid"
		look_up group "$name"
		[ "$id" != "$gid" ] || protect_own_group
		run userdel "$name"
		[ "$state" != failed ] || [ "$pass" != 1 ] || tell "that needs the full script"
	else
		correct_groups "$@"
	fi
	restore_own_group
	if_stopped shut_out
}

# groupadd can put a group back, but not with its password or administrators.
# userdel spares a group that has another member, and root gains nothing by being one.
# requires: gpasswd
protect_own_group() {
	case ${record##*:}, in root,* | *,root,*) return ;; esac
	attempt save_state "group-of.$name" "$gid guarded"
	attempt gpasswd --add root "$name"
}

restore_own_group() {
	kept_group=$(recall "group-of.$name")
	[ -z "$kept_group" ] || attempt restore_group "$name" "${kept_group%% *}" "${kept_group#* }"
}

# Each part is tried, whatever became of the one before.
shut_out() {
	! is_local passwd "$name" || lock_user
	carry_on
	case $outcome:$uid in failed:* | *:) correct_groups "$@" ;; esac
	carry_on
	restore_own_group
}

# requires: groupdel
remove_group() {
	look_up group "$name"
	[ -n "$id" ] || return 0
	need_local group "$name"
	record_id group "$id"
	run groupdel "$name"
}
