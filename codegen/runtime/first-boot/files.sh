# Files, folders and links. A block selects a path, adds what is declared about it, and keeps it so.

# select_path PATH KIND [MODE [GID]] sets kind to what is there, as the first
# letter that ls -l shows, or to "". The mode and the gid are for something new.
# requires: stat
select_path() {
	find_place "$1"
	kind='' wanted_kind=$2 secrecy=plain checker=install_file new_owner=0 new_group=${4-0} new_mode=${3-} found=''
	[ $# = 4 ] || [ ! -g "$folder" ] || new_group=$(stat -c %g "$folder")
	[ -z "$state" ] && is_taken "$place" || return 0
	found=$(stat -c '%A %u %g %a' "$place") || fail "cannot examine $place"
	kind=${found%"${found#?}"}
	[ "$kind" = "$2" ] || return 0
	# shellcheck disable=SC2086
	set -- $found
	new_owner=$2 new_group=$3 new_mode=$(printf %04d "$4")
	found="$2:$3 $new_mode"
}

# As chown does: the new owner must not run what the old one wrote.
with_ids() {
	[ "$kind" != - ] || [ "$1:$2" = "$new_owner:$new_group" ] || new_mode=$((${new_mode%???} % 2))${new_mode#?}
	new_owner=$1 new_group=$2
}

with_uid() { with_ids "$1" "$new_group"; }

with_gid() { with_ids "$new_owner" "$1"; }

with_owner() { need_account passwd "$1" user && with_uid "$id"; }

with_group() { need_account group "$1" group && with_gid "$id"; }

with_mode() { new_mode=$1; }

with_installer() { checker=$1; }

with_care() { secrecy=$1; }

# From here on, a change to the selected path is undone if it makes the check fail.
guard_with() { guard=$1 && wrap_changes under_guard; }

under_guard() { guarded "$guard" "$secrecy" "$folder" "$base" "$@"; }

# A file and a link may take the place of each other.
replacing() { case $kind in [-l]) wanted_kind=$kind ;; esac }

need_kind() { [ "${kind:-$wanted_kind}" = "$wanted_kind" ] || fail "$place is another kind of thing"; }

has_access() { [ "$found" = "$new_owner:$new_group $new_mode" ]; }

# place_step DESCRIPTION STEP ARGUMENT...
place_step() {
	need_parent
	description=$1 step=$2
	shift 2
	change "$description $place" "$step" "$folder" "$base" "$new_owner:$new_group" "$@"
}

write_content() { need_kind && place_step write write_file "$new_mode" "$is_exposed" "$kind" "$secrecy" "$checker" '' "$@"; }

# A file that another user can swap for a pipe could stall its reader for ever.
# requires: cat timeout
show_file() { timeout -s KILL 60 cat "$place" || say -; }

# requires: sha256sum
has_content() { [ "$kind$state" = - ] && sum=$("$@" | sha256sum) && [ "$sum" = "$(show_file | sha256sum)" ]; }

keep_content() { { has_access && has_content "$@"; } || write_content "$@"; }

# keep_file COMMAND..., which prints the content. Where another user could have
# made a hard link, the file is written anew even for its owner or mode.
keep_file() {
	if [ "$is_exposed" = 0 ] && ! has_access && has_content "$@"; then
		change "set the owner and mode of $place" set_access "$new_owner:$new_group" "$new_mode" "$place"
	else
		keep_content "$@"
	fi
}

# For a file whose content is not declared.
keep_access() {
	if [ "$kind" = - ]; then
		has_access || place_step "set the owner and mode of" change_file "$new_mode" "$is_exposed"
	else
		write_content true
	fi
}

# These two come before a sensitive file whose mode, or whose owner, is not declared.
need_private_mode() {
	case $kind$new_mode in -*[4-7]) fail 'it is sensitive, but others can read it; declare a mode such as "0600"' ;; esac
}

# Whoever may write to the folder could have put a file of their own there.
# requires: stat
need_trusted_owner() {
	[ "$is_exposed" = 0 ] || [ "$new_owner" = 0 ] || [ "$new_owner" = "$(stat -c %u "$folder")" ] ||
		fail "it is sensitive, but belongs to uid $new_owner in a folder that others can write to; declare an owner"
}

keep_folder() {
	need_kind
	if [ -z "$kind" ]; then
		place_step "make the folder" make_folder "$new_mode"
	else
		has_access || change "set the owner and mode of $place" change_folder "$place" "$new_owner:$new_group" "$new_mode"
	fi
}

# requires: readlink
keep_link() {
	need_kind
	{ has_access && [ "$(readlink "$place" && say .)" = "$1$newline." ]; } || place_step "make the link" make_link "$is_exposed" "$kind" "$1"
}

# remove_path PATH KIND [replace]
remove_path() {
	select_path "$1" "$2"
	[ $# = 2 ] || replacing
	need_kind
	case $kind in
	'') ;;
	d) change "rmdir $place" remove_folder "$folder" "$base" ;;
	"$2") change "rm $place" remove_entry "$folder" "$base" ;;
	*) set_stray_aside ;;
	esac
}

set_stray_aside() { change "set aside $place" reclaim_entry "$folder" "$base" "$is_exposed"; }

# keep_own_file PATH MODES COMMAND... for a file of root's that a type keeps for
# itself. A mode that does not match the pattern MODES becomes 0644.
keep_own_file() {
	keep_system_folder "${1%/*}"
	select_path "$1" - 0644 0
	with_uid 0
	# shellcheck disable=SC2254
	case $new_mode in $2) ;; *) with_mode 0644 ;; esac
	shift 2
	keep_content "$@"
}

lines_of() { for own_line; do [ -z "$own_line" ] || say "$own_line" || return; done; }

# A minimal host may lack the standard folder, which nobody would think to declare.
keep_system_folder() { [ -d "$1/" ] || { keep_system_folder "${1%/*}" && select_path "$1" d 0755 0 && keep_folder; }; }
