# The authorized keys of a user.

keys_block() { block "AuthorizedKeys[$1]" "User[$1]"; }

# keep_ssh_folder PATH... leaves it alone if it is one of these, which a Directory manages.
keep_ssh_folder() {
	read_user
	for managed; do [ "$managed" != "$home/.ssh" ] || return 0; done
	select_path "$home/.ssh" d 0700 "$gid"
	[ -d "$folder" ] || fail "$folder does not exist; set createHome: true on the User"
	with_uid "$uid" && with_mode 0700 && keep_folder
}

keep_keys() {
	read_user
	select_path "$home/.ssh/authorized_keys" - 0600 "$gid"
	with_uid "$uid" && with_mode 0600 && write_keys "$@"
	[ -z "$uid" ] || if_stopped limit_keys "$home/.ssh/authorized_keys" "$@"
}

# keep_keys_in PATH KEY...
keep_keys_in() {
	keys_path=$1
	shift
	select_path "$keys_path" - 0644 0
	with_ids 0 0 && with_mode 0644 && write_keys "$@"
	if_stopped limit_keys "$keys_path" "$@"
}

write_keys() {
	replacing
	{ has_access && has_keys "$@"; } || write_content lines_of "$@"
}

# Comments and blank lines grant nothing.
# requires: sed sha256sum
has_keys() {
	[ $# -gt 0 ] || [ ! -s "$place" ] || return
	keys_sum=$(lines_of "$@" | sha256sum) && [ "$keys_sum" = "$({ show_file && say ""; } | sed -E 's/^\s+|\s+$//g; /^(#|$)/d' | sha256sum)" ]
}

# limit_keys PATH KEY... keeps those of the keys that are there already, and adds none.
# requires: grep
limit_keys() {
	select_path "$1" - 0600
	[ -n "$kind" ] || return 0
	shift
	for key; do
		shift
		material=AAAA${key#* AAAA}
		[ "$kind" != - ] || ! show_file | grep -qF " ${material%% *}" || set -- "$@" "$key"
	done
	with_care revoking && write_keys "$@"
}

# empty_keys [HOME], for a leaver. Without an account the home is a guess, and may be another's.
# requires: getent grep sed
empty_keys() {
	read_user
	home_base=$(sed -n 's/^HOME=//p' /etc/default/useradd 2>/dev/null)
	set -- "${1:-${home:-${home_base:-/home}/$name}}"
	[ -n "$uid" ] || ! getent passwd | grep -qF ":$1:" || return 0
	limit_keys "$1/.ssh/authorized_keys"
	if_stopped limit_keys "$1/.ssh/authorized_keys"
	drop_second_keys "$1"
}

# drop_second_keys [HOME]. By default sshd reads authorized_keys2 too.
drop_second_keys() {
	[ -n "$uid${1-}" ] || return 0
	set_file_aside "${1-$home}/.ssh/authorized_keys2"
	if_stopped set_file_aside "${1-$home}/.ssh/authorized_keys2"
}

set_file_aside() { select_path "$1" - && case $kind in [-l]) set_stray_aside ;; esac }

empty_keys_in() {
	limit_keys "$1"
	if_stopped limit_keys "$1"
}
