# The digests of files, read in bulk.

# Returns "" for a file that is too large or unreadable. To root, the latter is a failure.
function digest_of(path) {
	if (!know_digests++) read_digests()
	path = origin_of(path)
	if (path in digests) return digests[path]
	if (path in digested && is_root) give_up("sha256sum could not read " path)
	return ""
}

function origin_of(path) {
	return path in skeleton_of ? skeleton_of[path] : path
}

# No content is near the size at which a file is passed over.
# requires: sha256sum
function read_digests(   path, any_is_exposed) {
	for (path in compared_paths) {
		if (!is_small_file(path = place_of(path), 67108864)) continue
		digested[origin_of(path)] = 1
		any_is_exposed += is_exposed[parent_of(path)]
	}
	for (path in copied_secrets) digested[path] = 1
	learn_digests(capture_each(any_is_exposed ? patiently("sha256sum") : "sha256sum", digested))
}

# GNU's sha256sum marks a name whose backslashes it has doubled.
function learn_digests(count,   line) {
	for (; count > 0; count--) {
		line = output[count]
		if (sub(/^\\/, "", line)) gsub(/\\\\/, "\\", line)
		digests[substr(line, 67)] = substr(line, 1, 64)
	}
}
