# The full script's commands.

# requires: awk
main() {
	isolate
	mode='' json=0 diff=0 shows_commands=0
	parse_options take_argument "$@"
	mode=${mode:-apply}
	[ "$diff" = 0 ] || [ "$mode" = plan ] || refuse_usage "--diff goes with plan"
	[ "$shows_commands" = 0 ] || [ "$mode" = plan ] || refuse_usage "--commands goes with plan"
	find_bundle
	require_tools "$reading_tools"
	find_privilege
	case $mode in
	apply)
		[ "$is_root" = 1 ] || refuse 1 "apply must run as root; plan and observe need not"
		prepare_to_change
		;;
	plan) prepare_to_plan ;;
	esac
	converge
}

take_argument() {
	case $1 in
	apply | plan | observe | coverage)
		[ -z "$mode" ] || refuse_usage "give only one command"
		mode=$1
		;;
	--json) json=1 ;;
	--diff) diff=1 ;;
	--commands) shows_commands=1 ;;
	*) return 1 ;;
	esac
}

# In a bundle, the script is one folder below the top.
find_bundle() {
	case $0 in
	/*) bundle_dir=$0 ;;
	*) bundle_dir=$start_dir/$0 ;;
	esac
	bundle_dir=${bundle_dir%/*}/..
}

find_privilege() {
	[ -r /proc/self/status ] || refuse 1 "/proc is not mounted"
	while read -r label _ effective_uid _; do
		[ "$label" != Uid: ] || break
	done </proc/self/status
	is_root=$((effective_uid == 0))
}

prepare_to_plan() {
	require_tools "$changing_tools"
	[ "$image" = 1 ] || is_current || say "datum: apply will refuse without --force: $objection" >&2
}
