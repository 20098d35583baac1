# The supplementary groups of a user. The primary group counts on neither side.

need_groups() { for needed; do need_account group "$needed" group; done; }

# Sets memberships, between commas. The local files tell two names on one gid apart.
# requires: awk cat getent id
read_memberships() {
	read_user
	# shellcheck disable=SC2046
	memberships=$({ cat /etc/group && say '' - && getent group 0 $(id -G "$name" 2>/dev/null); } | awk -F: -v user=",$name," -v gid="$gid" '
		$0 == "-" { is_directory = 1 }
		$3 != "" && $3 != gid && (is_directory ? !($3 in local) : index("," $4 ",", user)) { printf ",%s", $1 }
		!is_directory { local[$3] }'),
}

is_member() { case $memberships in *",$1,"*) ;; *) false ;; esac }

# usermod would pass over a group of another name service without a word.
# requires: usermod
join_groups() {
	read_memberships
	joining=''
	for joined; do
		is_member "$joined" || { look_up group "$joined" && [ "$id" = "$gid" ]; } || { need_local group "$joined" && joining=$joining,$joined; }
	done
	[ -z "$joining" ] || run usermod --append --groups "${joining#,}" "$name"
}

# requires: gpasswd
leave_groups() {
	read_memberships
	for left; do
		is_member "$left" || continue
		if is_local group "$left"; then
			run gpasswd --delete "$name" "$left"
		else
			drift groups "$left" "(another name service holds this membership)"
		fi
	done
}

# Makes these the only ones.
correct_groups() {
	join_groups "$@"
	IFS=,
	wanted_groups=,$*,
	for present in $memberships; do
		unset IFS
		case $wanted_groups in *",$present,"*) ;; *) [ -z "$present" ] || leave_groups "$present" ;; esac
	done
}
