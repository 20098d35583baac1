# Deleting a folder with all that it holds, and clearing a drop-in folder.

# delete_tree PATH [home]
delete_tree() {
	select_path "$1" d
	need_kind
	[ -n "$kind" ] || return 0
	spare_system "$1" && spare_system "$place"
	spare_homes "$1"
	attempt spare_unlisted_homes "$place" "$1"
	case $(file_system):${2-} in
	:*) fail "a file system is mounted at or below $1" ;;
	*: | ext?:* | xfs:* | btrfs:* | zfs:* | f2fs:* | overlay:* | tmpfs:*) ;;
	*) decline "it is a home on a file system that other hosts may use" ;;
	esac
	change "rm -r $place" remove_tree "$folder" "$base"
}

spare_system() {
	case ${1%/*}:$1 in :* | /usr:* | *:/var/lib | *:/var/log) fail "the system needs $1, so it is never deleted with its contents" ;; esac
}

# Looks at no home itself, since that could mount every one of them.
# requires: getent readlink
spare_homes() {
	residents=$(getent passwd) || fail "getent failed"
	resident=$(say "$residents" | while IFS=: read -r account _ _ _ _ dwelling _; do
		for dwelling in "$dwelling" "$(readlink -f "${dwelling%/?*}/")/${dwelling##*/}"; do
			case $dwelling/ in "$1"/* | "$place"/*) say "$account" && break 2 ;; esac
		done
	done)
	[ -z "$resident" ] || fail "it holds the home of $resident, who still exists"
}

# Prints the type of the file system that holds the place, or nothing if another is mounted in it.
# requires: awk
file_system() {
	PLACE=$place/ awk '
		{ gsub(/\\040/, " ", $2); gsub(/\\134/, "\\", $2); point = $2 == "/" ? "/" : $2 "/" }
		index(point, ENVIRON["PLACE"]) == 1 { has_mount = 1 }
		index(ENVIRON["PLACE"], point) == 1 && length(point) >= longest { longest = length(point); type = $3 }
		END { if (!has_mount) print type == "" ? "unknown" : type }' /proc/self/mounts
}

# reclaim FOLDER GLOB DECLARED_PATH...
reclaim() {
	find_place "$1/."
	[ -z "$state" ] || return 0
	IFS='' glob=$2
	shift 2
	set +f
	for stray_path in "${folder%/}"/$glob; do
		set -f && unset IFS
		[ -f "$stray_path" ] || [ -L "$stray_path" ] || continue
		is_declared "$@" || { select_path "$stray_path" - && set_stray_aside; }
	done
}

# shellcheck disable=SC3013
is_declared() {
	for declared_path; do
		[ "${declared_path##*/}" = "${stray_path##*/}" ] && [ "${declared_path%/*}/" -ef "$folder" ] && return
	done
	return 1
}
