# The parts of a path.

# The pattern is a string, since in /[^\/]/ BusyBox also excludes the backslash.
function parent_of(path) {
	sub("/[^/]*$", "", path)
	return path == "" ? "/" : path
}

function base_of(path) {
	return substr(path, match(path, "[^/]*$"))
}

function child_of(parent, child) {
	return (parent == "/" ? "" : parent) "/" child
}

function is_within(path, outer) {
	return index(path "/", outer == "/" ? "/" : outer "/") == 1
}
