# Homes and SSH keys.

# stage_home NAME OWNER. Built in the stage, a home is never half there.
# requires: cp mkdir
stage_home() {
	mkdir "./$1" && { [ ! -d /etc/skel ] || cp -RPp /etc/skel/. "./$1"; } && set_owner -Rh "$2" "./$1"
}

# write_keys_as_owner COMMAND KEY... for a home that is closed to root.
write_keys_as_owner() {
	as_owner=$1
	shift
	{ [ $# = 0 ] || say "$@"; } | sh -c "$as_owner"
}
