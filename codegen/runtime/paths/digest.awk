# The digests of files, read in bulk.

function ask_for_digest(path) {
	compared_paths[path] = 1
}

# For a file that only root can have put there, such as a secret.
function ask_for_trusted_digest(path) {
	trusted_paths[path] = 1
}

# Returns "" for a file that is too large or unreadable. To root, the latter is a failure.
function digest_of(path) {
	if (first_time("digests")) read_digests()
	path = origin_of(path)
	if (path in digests) return digests[path] ""
	if (path in digested && is_root) give_up("sha256sum could not read " path)
	return ""
}

function origin_of(path) {
	return path in skeleton_of ? skeleton_of[path] : path
}

# No content is near the size at which a file is passed over.
function read_digests(   path, any_is_exposed) {
	for (path in compared_paths) {
		if (!is_small_file(path = place_of(path), 67108864)) continue
		digested[origin_of(path)] = 1
		any_is_exposed += is_exposed[parent_of(path)]
	}
	for (path in trusted_paths) digested[path] = 1
	learn_digests(capture_each(digest_command(any_is_exposed), digested))
}

# The sha256sum of uutils stops at the first file that it cannot read, so then each is tried alone.
# requires: sha256sum timeout
function digest_command(may_stall,   program) {
	program = may_stall ? with_time_limit("sha256sum") : "sha256sum"
	return "each() { " program " \"$@\" || [ $? != 1 ] || for f; do " program " \"$f\"; done; }; each"
}

# GNU's sha256sum marks a name whose backslashes it has doubled.
function learn_digests(count,   line) {
	for (; count > 0; count--) {
		line = output[count]
		if (sub(/^\\/, "", line)) gsub(/\\\\/, "\\", line)
		digests[substr(line, 67)] = substr(line, 1, 64)
	}
}

# Even a digest would let a short secret be guessed.
function content_label(sum) {
	return has("secrets") ? "(secret)" : "sha256:" substr(sum, 1, 12)
}

function content_call() {
	if (has("secretRef")) return arg("whole_secret") arg(want("secretRef"))
	return arg(has("content") ? want("content") : "true")
}
