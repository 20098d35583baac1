# A directory service lists nothing, and is sometimes down.

# Fails if one is set up, and does not answer. Only after a plain "no" does getent go on to the local files.
# requires: getent grep
need_directory() {
	for service in sss:sssd/sssd.conf ldap:nslcd.conf; do
		[ "$image" = 1 ] || [ ! -e "/etc/${service#*:}" ] || ! grep -q "^passwd.*\\b${service%:*}" /etc/nsswitch.conf ||
			getent -s "${service%:*} [!NOTFOUND=return] files" passwd root >/dev/null || complain "the name service ${service%:*} does not answer" || return
	done
}

# need_no_double DATABASE NAME [UID HOME] fails if an account that seems missing may be a directory's.
# requires: getent grep stat
need_no_double() {
	need_directory || return
	[ ! -e "$state_dir/remote-$1.$2" ] || complain "another name service owns it, says $state_dir/remote-$1.$2" || return
	[ -d "${4-}" ] && grep -Eq '^passwd.*\b(sss|ldap|winbind|nis)' /etc/nsswitch.conf || return 0
	home_owner=$(stat -c %u "$4")
	[ "$home_owner" = "$3" ] || getent passwd "$home_owner" >/dev/null || complain "$4 belongs to uid $home_owner, whom another name service may own"
}

# spare_unlisted_homes PLACE PATH fails if a folder may hold the home of an account that
# no listing shows. The owners and names near its top are asked for.
# requires: awk find getent sort stat
spare_unlisted_homes() {
	need_directory && owners=$(find "$1" -xdev -maxdepth 3 -type d -exec stat -c %u {} +) || return
	# shellcheck disable=SC2046
	unlisted=$(getent -- passwd "${1##*/}" $(say "$owners" | sort -u) |
		REAL=$1/ GIVEN=$2/ awk -F: 'index($6 "/", ENVIRON["REAL"]) == 1 || index($6 "/", ENVIRON["GIVEN"]) == 1 { print $1; exit }')
	[ -z "$unlisted" ] || complain "it holds the home of $unlisted, who still exists"
}
