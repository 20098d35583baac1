# Keeping the scripts of packages from starting services at the wrong time.

restrain_package_scripts() {
	if [ "$image" = 1 ]; then
		forbid_starting_services
	elif [ "$manager" = apt ]; then
		bound_starts_during_boot
	fi
}

# Debian's packages ask policy-rc.d. This one allows everything outside this
# run, so it does no harm if a killed run leaves it behind.
forbid_starting_services() {
	export DATUM_IMAGE=1 SYSTEMD_OFFLINE=1
	policy=/usr/sbin/policy-rc.d
	if [ -e "$policy" ] || [ -L "$policy" ]; then
		grep -qs DATUM_IMAGE "$policy" || return 0
	fi
	# shellcheck disable=SC2016
	say '#!/bin/sh' '[ -z "$DATUM_IMAGE" ] || exit 101' >"$policy.new" && chmod 755 "$policy.new" && mv -f "$policy.new" "$policy" || exit
	trap 'rm -f "$policy"' 0
}

# During the boot, a package's script may start a unit that waits for this very
# run, as one that comes after cloud-init does. So those scripts get a systemctl
# that leaves the job in the queue after systemd's usual time for a start.
# shellcheck disable=SC2016
bound_starts_during_boot() {
	is_booting || return 0
	trap 'rm -rf "$state_dir/boot"' 0
	mkdir -p "$state_dir/boot" && say '#!/bin/sh' "real=$(command -v systemctl)" \
		'case $* in *start* | *reload* | *--now*) ;; *) exec "$real" "$@" ;; esac' \
		'timeout 90 "$real" "$@" || { status=$?; [ "$status" = 124 ] || exit "$status"; }' \
		>"$state_dir/boot/systemctl" && chmod 755 "$state_dir/boot/systemctl" || exit
	script_path=$(apt-config dump --format '%v' DPkg::Path)
	script_path=$state_dir/boot:${script_path:-$PATH}
	PATH=$state_dir/boot:$PATH
}
