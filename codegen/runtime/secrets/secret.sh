# Putting secrets into content.

# requires: cat
whole_secret() { cat "$secrets_dir/$1"; }

# Drops the final line end. The secret is never in a variable of the shell.
# requires: awk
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
