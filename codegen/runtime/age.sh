# Keeping an old script, or another host's, from bringing a leaver back.
#
# The file "applied" holds the last manifest, the highest serial and the last
# host, with "-" for none.

check_age() {
	last_digest=- last_serial=- last_host=-
	[ ! -r "$state_dir/applied" ] || read -r last_digest last_serial last_host <"$state_dir/applied"
	case $last_serial in '' | *[!0-9]*) last_serial=- ;; esac
	last_host=${last_host:--}
	if [ "$force" = 1 ]; then
		return
	elif [ -n "$host" ] && [ "$last_host" != - ] && [ "$host" != "$last_host" ]; then
		refuse_age "this script is for $host, but the last one applied here was for $last_host"
	elif [ -n "$serial" ] && [ "$last_serial" != - ] && [ "$serial" -lt "$last_serial" ]; then
		refuse_age "this script has serial $serial, but $last_serial has been applied here"
	fi
}

refuse_age() {
	[ "$mode" = plan ] || refuse 1 "$1; --force applies it anyway"
	say "datum: apply will refuse without --force: $1" >&2
}

# Recorded first, since a run that stops half-way has already removed people.
record_age() {
	record="$last_digest $last_serial $last_host"
	if [ "$last_serial" = - ] || [ "${serial:-0}" -gt "$last_serial" ]; then
		last_serial=${serial:--}
	fi
	set -- "$digest $last_serial ${host:-$last_host}"
	[ "$1" = "$record" ] || keep_state applied "$1"
}
