# Writing files. These run inside the stage.

# stage_file NAME DIGEST COMMAND... writes what the command prints.
# requires: sync
stage_file() {
	staged=./$1 staged_digest=$2
	shift 2
	"$@" >"$staged" && sync "$staged" || return
	[ -z "$staged_digest" ] || check_digests "$staged_digest  $staged"
}

# requires: sha256sum
check_digests() {
	say "$1" | sha256sum -c >/dev/null
}

# create_files BATCH FOLDER IS_EXPOSED OWNER MODE RESOURCE:CONTENT:DIGEST:NAME...
# If they fail together, each is tried alone.
create_files() {
	files_folder=$2 files_exposed=$3 files_owner=$4 files_mode=$5
	shift 5
	[ $# = 1 ] || ! create_together "$@" >/dev/null 2>&1 || return 0
	for item; do
		take_step step "${item%%:*}" create_together "$item"
	done
}

create_together() {
	enter_stage "$files_folder" "$files_exposed" || return
	digests='' item_count=$#
	for file_item; do
		file_item=${file_item#*:}
		content=${file_item%%:*} file_item=${file_item#*:}
		staged=./${file_item#*:}
		"$content" >"$staged" || return
		digests=${digests:+$digests$newline}"${file_item%%:*}  $staged"
		set -- "$@" "$staged"
	done
	shift "$item_count"
	sync "$@" && check_digests "$digests" && set_access "$files_owner" "$files_mode" "$@" && put_in_place "$@"
}

# Starts a file without the default ACL of its folder. Only GNU's cp knows ACLs.
# requires: cp
start_without_acl() {
	copy_only_attributes --no-preserve=mode /dev/null "./$1"
}

# A cp that cannot say what it is may well be GNU's.
copy_only_attributes() {
	if is_gnu cp; then
		cp --attributes-only "$@"
	else
		[ -n "$versioned_tool" ]
	fi
}

copy_attributes() {
	[ ! -L "$held" ] || return
	copy_only_attributes --preserve=mode,xattr "$held" "./$1"
}

# set_held_access NAME OWNER MODE, unless the file has a name somewhere else. A
# user who hides such a link while it is counted changes the file's ctime.
# requires: sleep stat
set_held_access() {
	links=$(stat -c '%h %d %i %z' "$held")
	sleep 0.02
	if [ -L "$held" ] || [ "${links%% *}" != 2 ] ||
		[ "$(stat -c '%h %d %i %z' "../$1" "$held")" != "$links$newline$links" ]; then
		say "the file has other hard links, or is being changed"
		return 1
	fi
	set_access "$2" "$3" "$held"
}

# validate KIND NAME IS_SENSITIVE
validate() {
	if [ "$3" = 1 ]; then
		"validate_$1" "./$2" >/dev/null 2>&1 && return
		say "refused by the $1 check, whose output is withheld since the file is sensitive"
	else
		verdict=$("validate_$1" "./$2" 2>&1) && return
		say "refused by the $1 check: $verdict"
	fi
	return 1
}

# requires: ln mkdir
prepare_rollback() {
	if [ -e "../$1" ] || [ -L "../$1" ]; then
		mkdir .datum-previous && ln -n "../$1" ".datum-previous/$1" || return
	fi
	say "$1" >.datum-unchecked
}

validate_in_place() {
	validate "$@" && rm -f .datum-unchecked && rm -rf .datum-previous && return
	roll_back
	return 1
}

# requires: nginx
validate_nginx() {
	nginx -t -q
}

# Older releases lack the option that turns the unit's warnings into a failure.
# A drop-in is checked with its unit, which is looked for in the stage first.
# requires: cp mkdir systemd-analyze
validate_systemd_unit() {
	case $staged_folder/$1 in
	*.d/./*.conf)
		drop_ins=${staged_folder##*/}
		rm -rf "./$drop_ins" && mkdir "./$drop_ins" && cp "$1" "./$drop_ins" || return
		set -- "${drop_ins%.d}"
		;;
	esac
	case $(systemd-analyze --help) in
	*--recursive-errors*) set -- --recursive-errors=no "$1" ;;
	esac
	SYSTEMD_UNIT_PATH=$stage: systemd-analyze verify --man=no "$@"
}

# requires: visudo
validate_sudoers() {
	visudo -c -f "$1"
}

# Until its service has started, sshd lacks a folder that it looks for last.
# requires: sshd
validate_sshd() {
	complaints=$(sshd -t -f "$1" 2>&1) && return
	case ${complaints##*"$newline"} in
	'Missing privilege separation directory'*) return 0 ;;
	esac
	say "$complaints"
	return 1
}

# The pieces that content is made of.
literal() {
	printf %b "$1"
}

# requires: base64
binary() {
	say "$1" | base64 -d
}

# requires: cat
whole_secret() {
	cat "$secrets_dir/$1"
}

# Drops the final line end. The secret is never in a variable of the shell.
secret_text() {
	[ -f "$secrets_dir/$1" ] &&
		awk 'NR > 1 { print last } { last = $0 } END { sub(/\r$/, "", last); printf "%s", last }' <"$secrets_dir/$1"
}

# Tells the planner the digest of content that only the host can fill in. A
# failure adds a line, which spoils the digest.
# requires: sha256sum
filled_digest() {
	{ { "$1" || say - >&3; } | sha256sum || say '' -; } 3>&1 2>/dev/null
}

# show_diff PATH COMMAND...
show_diff() {
	diff_path=$1
	shift
	"$@" | diff -u "$diff_path" - || [ $? = 1 ]
}
