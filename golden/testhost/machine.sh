#!/bin/sh
# Boots the throw-away host that it runs in, or ends that: start|stop CGROUP.
#
# systemd takes over the control group that it finds itself in, so each machine
# gets an empty one of its own and can see no other.
set -eu
# Not BusyBox's applets, which know no control groups.
PATH=/usr/sbin:/usr/bin

# In a namespace of its own, mounting cannot change the hierarchy's options.
mount_cgroups() {
	mount -t sysfs -o ro sysfs /sys
	mount -t cgroup2 cgroup2 /sys/fs/cgroup
}

group=/sys/fs/cgroup/$2
case $1 in
start | stop)
	exec unshare --mount --cgroup sh "$0" "$1-unshared" "$2"
	;;
start-unshared)
	mount_cgroups
	mkdir "$group"
	echo $$ >"$group/cgroup.procs"
	# nspawn takes the group of process 1 for the top of the hierarchy.
	exec unshare --cgroup --pid --fork --mount-proc sh "$0" boot "$2"
	;;
boot)
	umount /sys/fs/cgroup /sys
	mount_cgroups
	mount -t tmpfs tmpfs /dev/shm
	mkdir /dev/shm/root
	mount --bind / /dev/shm/root
	# nspawn's own files under /run must not outlive a power cut.
	mkdir -p /run/systemd
	mount -t tmpfs tmpfs /run/systemd
	export SYSTEMD_NSPAWN_UNIFIED_HIERARCHY=1 SYSTEMD_NSPAWN_LOCK=0 SYSTEMD_NSPAWN_TMPFS_TMP=0
	exec systemd-nspawn --boot --directory=/dev/shm/root --machine=testhost --private-network \
		--register=no --keep-unit --console=pipe --link-journal=no --resolv-conf=off --timezone=off \
		--bind=/run/testhost
	;;
stop-unshared)
	mount_cgroups
	[ -d "$group" ] || exit 0
	echo 1 >"$group/cgroup.kill"
	while grep -q 'populated 1' "$group/cgroup.events"; do
		sleep 0.02
	done
	find "$group" -depth -type d -exec rmdir {} +
	;;
esac
