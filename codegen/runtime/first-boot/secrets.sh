# Checking secrets before they are used.

# requires: grep stat
need_secret() {
	secret=$secrets_dir/$1
	[ -f "$secret" ] || { fail "secret $1 is missing: there is no file $secret" && return; }
	[ "$(stat -L -c %s "$secret")" -gt 2 ] || grep -q '[^[:cntrl:]]' "$secret" || fail "secret $1 is empty: $secret"
	case $(stat -L -c %u:%a "$secret") in 0:0 | 0:*00) ;; *) fail "secret $1 is exposed: $secret must belong to root and have mode 0600 or 0400" ;; esac
	# Whoever can write to a folder above it can swap it.
	while secret=${secret%/*} && [ -n "$secret" ]; do
		case $(stat -L -c %u:%a "$secret") in 0:*[0145][0145] | 0:1???) ;; *) fail "secret $1 is exposed: others than root can write to $secret" ;; esac
	done
}
