# Starting up: the environment, the arguments, the tools and the lock.

main() {
	isolate
	parse_arguments "$@"
	require_tools "awk getent $reading_tools"
	find_privilege
	case $mode in
	apply) prepare_to_change ;;
	plan) require_tools "$changing_tools" && { [ "$image" = 1 ] || check_age; } ;;
	esac
	converge
}

# Makes the run independent of whoever started it.
isolate() {
	set +a +e +C -f -u
	# Whatever arrived exported would stay so, and be handed to every tool.
	unset IFS CDPATH TMPDIR POSIXLY_CORRECT journal outcomes line stopped_batch digests staged_folder held_count versioned_tool
	PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
	# Some releases of usermod store a date a day off in other time zones.
	export PATH LC_ALL=C TZ=UTC0
	umask 022
	# A tool must not eat a piped script.
	exec </dev/null
	# The next pipe or file would take the place of a closed stream.
	true 3>&2 || exec 2>/dev/null
	true 3>&1 || exec >/dev/null
	# A reader that goes away must not stop the run. Unlike '', this is not inherited.
	trap : PIPE
	state_dir=/var/lib/datum
	newline='
'
	# Parts the fields of a line. No value in a manifest can hold it.
	separator=$(printf '\037')
}

parse_arguments() {
	mode='' json=0 diff=0 wait=0 image=0 force=0 secrets_dir=/etc/datum/secrets
	while [ $# -gt 0 ]; do
		case $1 in
		apply | plan | observe | coverage)
			[ -z "$mode" ] || refuse_usage "give only one command"
			mode=$1
			;;
		--json) json=1 ;;
		--diff) diff=1 ;;
		--image) image=1 ;;
		--force) force=1 ;;
		--wait) wait=1 ;;
		--secrets-dir=*) set_secrets_dir "${1#*=}" ;;
		--secrets-dir)
			set_secrets_dir "${2-}"
			shift
			;;
		-h | --help)
			say "usage: $usage"
			quit 0
			;;
		*) refuse_usage "unknown argument: $1" ;;
		esac
		shift
	done
	mode=${mode:-apply}
	[ "$diff" = 0 ] || [ "$mode" = plan ] || refuse_usage "--diff goes with plan"
	case $0 in
	/*) packages_dir=$0 ;;
	*) packages_dir=$PWD/$0 ;;
	esac
	packages_dir=${packages_dir%/*}/../packages
	cd / || quit 1
}

set_secrets_dir() {
	case $1 in
	'' | -* | *[[:cntrl:]]*) refuse_usage "--secrets-dir needs a folder" ;;
	/*) secrets_dir=$1 ;;
	*) secrets_dir=$PWD/$1 ;;
	esac
}

require_tools() {
	missing=''
	for tool in $1; do
		command -v "$tool" >/dev/null || missing="$missing $tool"
	done
	[ -z "$missing" ] || refuse 1 "this host lacks:$missing"
}

# requires: flock mkdir
prepare_to_change() {
	[ "$is_root" = 1 ] || refuse 1 "apply must run as root; plan and observe need not"
	require_tools "$changing_tools"
	[ -d "$state_dir" ] || mkdir -m 700 "$state_dir" || [ -d "$state_dir" ] ||
		refuse 1 "cannot create $state_dir"
	take_lock
	if [ "$image" = 0 ]; then
		check_age
		record_age
	fi
	sweep_stages
	read -r run_id </proc/sys/kernel/random/uuid || run_id=$$
	run_id=${run_id%%-*}
}

find_privilege() {
	[ -r /proc/self/status ] || refuse 1 "/proc is not mounted"
	while read -r label _ effective_uid _; do
		[ "$label" != Uid: ] || break
	done </proc/self/status
	is_root=$((effective_uid == 0))
}

# The kernel drops the lock with the run, however that ends. Only root can open
# the folder, so no other user can hold it.
take_lock() {
	exec 9<"$state_dir"
	[ "$wait" = 1 ] || set -- -n
	complaint=$(flock "$@" 9 2>&1) && return
	[ "$?$complaint" != 1 ] || refuse 3 "another run holds the lock; --wait waits for it"
	refuse 1 "cannot lock $state_dir: $complaint"
}

say() {
	printf '%s\n' "$@"
}

refuse_usage() {
	refuse 64 "$1${newline}usage: $usage"
}

refuse() {
	say "datum: $2" >&2
	quit "$1"
}

quit() {
	trap - 0
	exit "$1"
}
