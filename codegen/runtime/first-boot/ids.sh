# Reading accounts and choosing ids. A database is passwd or group.

# look_up DATABASE KEY sets record and id, which are empty if there is none.
# requires: getent
look_up() {
	record=$(getent "$1" "$2") || [ $? = 2 ] || fail "getent failed"
	id=${record#*:*:} && id=${id%%:*}
}

# need_account DATABASE NAME WORD
need_account() { look_up "$1" "$2"; [ -n "$id" ] || fail "$3 $2 does not exist on this host"; }

# requires: getent
is_local() { getent -s files "$1" "$2" >/dev/null; }

need_local() { is_local "$@" || decline "another name service owns $2"; }

report_uid() { report_id passwd uid "$1"; }

report_gid() { report_id group gid "$1"; }

# An id that differs is left, since changing it would orphan files.
report_id() {
	look_up "$1" "$name"
	[ "$id" = "$3" ] || { drift "$2" "$id" "$3" && need_local "$1" "$name"; }
}

# recall_id DATABASE KEY prints the id that a name last had here, or the name that last had an id.
# requires: awk
recall_id() { recall ids | awk -v key="$1 $2" '$1 " " $2 == key { last = $3 } $1 " " $3 == key { last = $2 } END { print last }'; }

record_id() { [ "$(recall_id "$1" "$name")" = "$2" ] || attempt remember_id "$1" "$name" "$2"; }

claim_id() {
	look_up "$1" "$2"
	[ -z "$id" ] || fail "the id $2 is held by ${record%%:*}"
	record_id "$1" "$2"
}

# Whether no other name has, had or is declared to have an id.
is_free() {
	look_up "$1" "$2"
	case ${record%%:*}:$(recall_id "$1" "$2") in : | :"$name" | "$name":*) ;; *) return 1 ;; esac
	case " $declared_ids passwd:65535 group:65535 " in *" $1:$2 "*) return 1 ;; esac
}

# choose_id RANGE DATABASE [OTHER] sets new_id to the id that the name last had,
# or else to the first in the range that is free, in the other database too.
choose_id() {
	new_id=$(recall_id "$2" "$name")
	[ -n "$new_id" ] && is_free "$2" "$new_id" && return
	for new_id in $(ids_in_turn "$1" "$2"); do
		case "$declared_ids " in *":$new_id "*) continue ;; esac
		is_free "$2" "$new_id" && is_free "${3-$2}" "$new_id" && return
	done
	fail "no id is free"
}

# System ids count down from the top of their range, and others up from the highest local one.
# requires: awk getent
ids_in_turn() {
	low=$(login_setting "${1#SYS_}_MIN" 1000) high=$(login_setting "$1_MAX" 60000) direction=1
	[ "$1" = "${1#SYS_}" ] || high=$(login_setting "$1_MAX" $((low - 1))) low=$(login_setting "$1_MIN" 101) direction=-1
	getent -s files "$2" | awk -F: -v low="$low" -v size=$((high - low + 1)) -v step="$direction" '
		step > 0 && $3 - low >= used && $3 - low < size { used = $3 - low + 1 }
		END { for (i = 0; i < size && i < 10000; i++) printf "%.0f\n", low + (step > 0 ? (used + i) % size : size - 1 - i) }'
}

# login_setting KEY DEFAULT. The shell reads octal and hexadecimal as the tools do.
# requires: cat sed
login_setting() {
	setting=$({ cat /etc/login.defs || cat /usr/etc/login.defs; } 2>/dev/null | sed -En "s/^\s*$1\s+\"?(-?[0-9][0-9a-fA-FxX]*).*/\1/p")
	setting=${setting##*"$newline"} && say $((${setting:-$2}))
}
