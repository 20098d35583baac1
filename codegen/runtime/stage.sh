# Changing a folder that another user may be changing too.
#
# Checking a path and then using it loses races. So the folder is entered, the
# kernel is asked where that led, and only names relative to it are used. What
# is new is built in a stage, a folder beside it that only root can enter, and
# then renamed into place.

# The built-in pwd may answer from memory. The dot keeps a final line break.
# requires: env /bin/pwd
pin() {
	cd -P "$1" && [ "$(env pwd -P && echo .)" = "$1$newline." ] && return
	say "$1 was moved or replaced during the run"
	return 1
}

# enter_stage FOLDER IS_EXPOSED. Steps in the same folder share its stage.
# requires: mkdir stat
enter_stage() {
	[ "${staged_folder-}" != "$1" ] || return 0
	leave_stage
	is_exposed=$2
	stage=${1%/}/.datum-$run_id
	# A full disk there must not keep a key from being removed here.
	say "$stage" 2>/dev/null >>"$state_dir/stage"
	pin "$1" && mkdir -m 700 "${stage##*/}" && pin_stage || return
	staged_folder=$1
	trap leave_stage 0
}

pin_stage() {
	pin "$stage" && case $(stat -c %u:%a .) in
	0:700 | 0:2700) ;;
	*) return 1 ;;
	esac
}

# requires: find rm rmdir
leave_stage() {
	[ -n "${staged_folder-}" ] || return 0
	staged_folder=''
	roll_back && find . ! -name . -prune -exec rm -rf {} + && cd -P .. && rmdir "${stage##*/}"
}

# Undoes a file that is in place but has not passed its check.
# requires: mv rm stat
roll_back() {
	[ -f .datum-unchecked ] && IFS='' read -r unchecked <.datum-unchecked || return 0
	previous=.datum-previous/$unchecked
	if [ ! -d .datum-previous ]; then
		rm -f "../$unchecked" || return
	elif [ -e "$previous" ] || [ -L "$previous" ]; then
		# GNU's mv refuses if both are still the same file.
		mv -f "$previous" .. 2>/dev/null || [ "$(stat -c %i "$previous")" = "$(stat -c %i "../$unchecked" || say -)" ] || return
	fi
	rm -rf .datum-unchecked .datum-previous
}

# Clears up after steps that failed or were killed.
sweep_stages() {
	[ ! -s "$state_dir/stage" ] || (leave_recorded_stages) >/dev/null 2>&1 9<&-
}

# They stay on record until all are gone. A full disk may have cut a line short.
leave_recorded_stages() {
	is_left=0
	while IFS='' read -r stage; do
		staged_folder=$stage
		case $stage in */.datum-*) [ ! -d "$stage" ] || { pin_stage && leave_stage; } || is_left=1 ;; esac
	done <"$state_dir/stage"
	[ "$is_left" = 1 ] || : >"$state_dir/stage"
}

# Gives what is now at NAME a second name, $held, that nobody else can change.
# requires: ln
hold() {
	held=../$1
	[ "$is_exposed" = 1 ] || return 0
	held_count=$((${held_count-0} + 1))
	held=./$run_id-$held_count
	ln -n "../$1" "$held" && { [ -f "$held" ] || [ -L "$held" ]; }
}

# set_access OWNER MODE PATH... Without the 0, GNU's chmod keeps a folder's setgid.
# requires: chmod
set_access() {
	access_owner=$1 access_mode=$2
	shift 2
	[ -z "$access_owner" ] || set_owner -h "$access_owner" "$@" || return
	[ -z "$access_mode" ] || chmod "0$access_mode" "$@"
}

# GNU's chown takes a number for a name unless it has a plus, which BusyBox's refuses.
# requires: chown
set_owner() {
	chown_flags=$1 ids=$2
	shift 2
	chown "$chown_flags" "+${ids%:*}:+${ids#*:}" "$@" 2>/dev/null || chown "$chown_flags" "$ids" "$@"
}

# put_in_place ./NAME...
# Naming the folder, not the target, keeps mv from following a link there.
# requires: mv
put_in_place() {
	mv -f "$@" .. || return
	[ -e /sys/fs/selinux/enforce ] && command -v restorecon >/dev/null || return 0
	for placed; do
		restorecon -R ".$placed" || return
	done
}

# keep_held_as PATH. A copy that was cut short never gets that name.
# requires: chmod cp mkdir mv sync
keep_held_as() {
	chmod 700 "$state_dir" && mkdir -p "${1%/*}" && forget_state copy && cp -pP "$held" "$state_dir/copy" &&
		{ [ -L "$held" ] || sync "$state_dir/copy"; } && mv "$state_dir/copy" "$1"
}

# keep_original NAME STATE. With a state the resource has failed, and only takes access away.
keep_original() {
	original=$state_dir/originals${staged_folder%/}/$1
	[ -e "$original" ] || [ -L "$original" ] || keep_held_as "$original" || [ -n "$2" ]
}

# requires: date
set_aside() {
	set +f
	set -- "$1" "$state_dir"/reclaimed/*-"$run_id"
	set -f
	[ -d "$2" ] || { now=$(date +%Y%m%dT%H%M%SZ) && set -- "$1" "$state_dir/reclaimed/$now-$run_id"; } || return
	keep_held_as "$2${staged_folder%/}/$1"
}

# requires: rm
remove_entry() (
	pin "$1" && rm -f "./$2"
)

# Leaves versioned_tool empty if the tool failed. BusyBox refuses the option, but names itself.
is_gnu() {
	[ "${versioned_tool-}" = "$1" ] || versioned_tool=$1 tool_version=$("$1" --version 2>&1) ||
		case $tool_version in *BusyBox*) ;; *) versioned_tool='' ;; esac
	case $tool_version in
	*GNU*) ;;
	*) return 1 ;;
	esac
}
