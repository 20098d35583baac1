# Keeping an old script, or another host's, from bringing a leaver back.

# Sets objection if the script must not be applied. The file holds the last
# manifest, the highest serial and the last host, with "-" for none.
is_current() {
	last_digest=- last_serial=- last_host=- objection=''
	[ ! -r "$state_dir/applied" ] || read -r last_digest last_serial last_host <"$state_dir/applied"
	case $last_serial in '' | *[!0-9]*) last_serial=- ;; esac
	if [ -n "$host" ] && [ "${last_host:=-}" != - ] && [ "$host" != "$last_host" ]; then
		objection="this script is for $host, but the last one applied here was for $last_host"
	elif [ "$last_serial" != - ] && [ "${serial:--1}" -lt "$last_serial" ]; then
		objection="this script has serial ${serial:-(none)}, but $last_serial has been applied here"
	fi
	[ -z "$objection" ] || [ "$force" = 1 ]
}

# Recorded first, since a run that stops half-way has already removed people.
record_age() {
	is_current || refuse 1 "$objection; --force applies it anyway"
	highest=${serial:--}
	[ "$last_serial" = - ] || [ "${serial:-0}" -gt "$last_serial" ] || highest=$last_serial
	set -- "$digest $highest ${host:-${last_host:--}}"
	[ "$1" = "$last_digest $last_serial $last_host" ] || keep_state applied "$1"
}
