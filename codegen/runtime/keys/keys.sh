# Writing keys where root cannot.

# write_keys_as_owner COMMAND KEY...
write_keys_as_owner() {
	as_owner=$1
	shift
	{ [ $# = 0 ] || say "$@"; } | sh -c "$as_owner"
}
