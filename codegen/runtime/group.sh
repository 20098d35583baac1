# Changing groups. The planner chooses the flags.

# requires: groupadd
add_group() {
	groupadd "$@"
}

# requires: groupdel
remove_group() {
	groupdel "$1"
}

# Adds the row that a killed groupadd or useradd left out of /etc/gshadow.
# requires: groupmod
complete_group() {
	groupmod --password '!' "$1"
}

# remember_id DATABASE NAME ID
remember_id() {
	say "$1 $2 $3" >>"$state_dir/ids"
}
