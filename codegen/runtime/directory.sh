# Making, changing and removing folders.

# requires: mkdir
stage_folder() {
	mkdir "./$1"
}

# change_folder PATH OWNER MODE
change_folder() (
	pin "$1" && set_access "$2" "$3" .
)

# requires: rmdir
remove_folder() (
	pin "$1" && rmdir "./$2"
)

# Only GNU's rm is known not to follow a link that is swapped in under it.
remove_tree() (
	if is_gnu rm; then
		pin "$1" && rm -rf --one-file-system "./$2"
	else
		empty_folder "${1%/}/$2" && remove_folder "$1" "$2"
	fi
)

# requires: find rm rmdir
empty_folder() (
	pin "$1" && find . ! -name . -prune ! -type d -exec rm -f {} + || exit
	set +f
	for entry in * .[!.]* ..?*; do
		[ ! -d "$entry" ] || { empty_folder "$1/$entry" && rmdir "./$entry"; } || exit
	done
)

# The name comes escaped, since it may hold a line break.
reclaim() {
	stray=$(printf %b/ "$1")
	stray=${stray%/}
	hold "$stray" && set_aside "$stray" && rm -f "../$stray"
}
