# Checking a new file alone, before it goes live. Each install_checked_KIND is an
# installer for write_file, and runs inside the stage.

# passes KIND COMMAND...
passes() {
	check_kind=$1
	shift
	lone_verdict=$("$@" 2>&1) || refuse_change "$check_kind" "$care" "$lone_verdict"
}

# requires: visudo
install_checked_sudoers() { passes sudoers visudo -c -f "$staged" && install_file; }

# requires: sshd
install_checked_sshd() { passes sshd check_sshd -f "$staged" && install_file; }

# requires: sshd
install_checked_sshd_part() { passes sshd check_sshd_part && install_file; }

# A drop-in may rely on other files, so only what sshd says of its own lines counts here.
check_sshd_part() { check_sshd -f "$staged" || case $sshd_errors in *"$staged"*) false ;; esac }

# nginx can check only its whole configuration.
# requires: nginx
install_checked_nginx() { install_file; }

install_checked_systemd_unit() { passes systemd_unit check_unit "$staged" && install_file; }

# Older releases lack the option that turns the unit's warnings into a failure.
# A drop-in is checked with its unit, which is looked for in the stage first.
# requires: cp mkdir rm systemd-analyze
check_unit() {
	case $staged_folder/$1 in
	*.d/./*.conf)
		drop_ins=${staged_folder##*/}
		rm -rf "./$drop_ins" && mkdir "./$drop_ins" && cp "$1" "./$drop_ins" || return
		set -- "$(unit_for "${drop_ins%.d}")"
		;;
	esac
	case $(systemd-analyze --help) in
	*--recursive-errors*) set -- --recursive-errors=no -- "$1" ;;
	esac
	SYSTEMD_UNIT_PATH=$stage: systemd-analyze verify --man=no "$@"
}

# Prints a unit that the drop-ins of a folder apply to. For a folder that is for
# a whole kind of unit, or for names that start alike, it makes one up.
unit_for() {
	case $1 in
	?*-.*) sample=${1%.*}datum ;;
	*.*) say "$1" && return ;;
	*) sample=datum ;;
	esac
	say '[Service]' ExecStart=/bin/true >"./$sample.service"
	case ${1##*.} in
	service) ;;
	timer) say '[Timer]' OnBootSec=1 ;;
	socket) say '[Socket]' ListenStream=/run/datum ;;
	path) say '[Path]' PathExists=/run/datum ;;
	mount) say '[Mount]' What=tmpfs ;;
	*) say '[Unit]' ;;
	esac >>"./$sample.${1##*.}"
	say "$sample.${1##*.}"
}
