# Whether the settings of a declared file are the ones that sshd uses.

# report_sshd FILE KEYWORD VALUE. The keyword is a pattern, since one has two names.
# requires: grep
report_sshd() {
	winner=$(sshd_lines /etc/ssh/sshd_config | grep -Eim 1 "^[^:]*:$2 ")
	case $winner in *"${1##*/}":*) ;; *) [ ! -f /etc/ssh/sshd_config ] || say "${winner#* }" | grep -qixF -- "$3" || drift "$2" "$winner" "$3" ;; esac
}

report_sshd_port() {
	listening=$(sshd_sockets)
	case $listening in '' | *":$1 "*) ;; *) drift port "${listening%%:*}" "$1" ;; esac
}
