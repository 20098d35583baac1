# Controlling systemd.

# With --root, systemctl only changes links, and talks to no running systemd.
switch_unit() {
	if [ "$image" = 1 ]; then
		systemctl --root=/ "$1" -- "$2"
	else
		systemctl --no-ask-password "$1" -- "$2"
	fi
}

# systemctl also removes the link by which it finds a unit outside its folders.
# requires: ln readlink
disable_but_keep_link() {
	unit_link=/etc/systemd/system/$1 unit_target=''
	[ ! -L "$unit_link" ] || unit_target=$(readlink "$unit_link") || return
	switch_unit disable "$1" || return
	[ -n "$unit_target" ] && [ ! -L "$unit_link" ] || return 0
	ln -s -- "$unit_target" "$unit_link" || return
	[ "$image" = 1 ] || systemctl daemon-reload
}

reload_systemd() {
	systemctl daemon-reload && forget_state owed.reload.systemd
}

# During the boot a unit may be waiting for this very script, as one that comes
# after cloud-init is. Then its job is left in the queue.
# requires: timeout
control_unit() {
	systemctl reset-failed -- "$2" 2>/dev/null
	case $(systemctl is-system-running) in
	initializing | starting) patience=10 ;;
	*) patience=600 ;;
	esac
	timeout "$patience" systemctl --no-ask-password "$1" -- "$2" && return
	[ "$patience" = 10 ] && [ -n "$(systemctl list-jobs --no-legend -- "$2")" ]
}

# systemctl returns before a simple service has had the time to fail.
# requires: sleep
let_units_settle() {
	sleep 1
}
