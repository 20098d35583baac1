# Changing kernel settings.

set_in_kernel() {
	say "$2" 2>/dev/null >"$1" && return
	say "the kernel refused the value, or /proc/sys is read-only"
	return 1
}
