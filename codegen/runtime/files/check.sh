# The checks that new content must pass. Each install_checked_KIND is an
# installer for write_file, and runs inside the stage.

# passes KIND COMMAND...
passes() {
	check_kind=$1
	shift
	if [ "$care" = sensitive ]; then
		"$@" >/dev/null 2>&1 && return
		say "refused by the $check_kind check, whose output is withheld since the file is sensitive"
	else
		verdict=$("$@" 2>&1) && return
		say "refused by the $check_kind check: $verdict"
	fi
	return 1
}

# requires: visudo
install_checked_sudoers() { passes sudoers visudo -c -f "$staged" && install_file; }

install_checked_sshd() { passes sshd check_sshd && install_file; }

# Until its service has started, sshd lacks a folder that it looks for last.
# requires: sshd
check_sshd() {
	sshd_errors=$(sshd -t -f "$staged" 2>&1) && return
	case ${sshd_errors##*"$newline"} in
	'Missing privilege separation directory'*) return 0 ;;
	esac
	complain "$sshd_errors"
}

# nginx can check only its whole configuration, so the file must be in place first.
# requires: nginx rm
install_checked_nginx() {
	prepare_roll_back "${staged#./}" && install_file && passes nginx nginx -t -q &&
		rm -f .datum-unchecked && rm -rf .datum-previous && return
	roll_back
	return 1
}

# requires: ln mkdir
prepare_roll_back() {
	if [ -e "../$1" ] || [ -L "../$1" ]; then
		mkdir .datum-previous && ln -n "../$1" ".datum-previous/$1" || return
	fi
	say "$1" >.datum-unchecked
}

install_checked_systemd_unit() { passes systemd_unit check_unit "$staged" && install_file; }

# Older releases lack the option that turns the unit's warnings into a failure.
# A drop-in is checked with its unit, which is looked for in the stage first.
# requires: cp mkdir rm systemd-analyze
check_unit() {
	case $staged_folder/$1 in
	*.d/./*.conf)
		drop_ins=${staged_folder##*/}
		rm -rf "./$drop_ins" && mkdir "./$drop_ins" && cp "$1" "./$drop_ins" || return
		set -- "${drop_ins%.d}"
		;;
	esac
	case $(systemd-analyze --help) in
	*--recursive-errors*) set -- --recursive-errors=no "$1" ;;
	esac
	SYSTEMD_UNIT_PATH=$stage: systemd-analyze verify --man=no "$@"
}
