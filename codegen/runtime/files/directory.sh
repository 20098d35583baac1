# Removing folders.

# requires: rmdir
remove_folder() (pin "$1" && rmdir "./$2")

# Only GNU's rm is known not to follow a link that is swapped in under it.
# requires: rm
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
