#!/bin/sh
# Moves the system's own nginx off the host and into a flat source, /srv/nginx.
set -eu
mkdir /srv/nginx
for package in nginx nginx-common; do
	tree=/tmp/$package
	mkdir -p "$tree/DEBIAN"
	# In a merged /usr, the package's /lib would come along as a link.
	dpkg -L $package | grep '^/..' | grep -vx /lib | tar -c --no-recursion --ignore-failed-read -T - 2>/dev/null | tar -x -C "$tree"
	dpkg -s $package | sed '/^Status:/d; /^Conffiles:/d; /^ \//d' >"$tree/DEBIAN/control"
	for part in conffiles preinst postinst prerm postrm templates config triggers; do
		[ ! -f "/var/lib/dpkg/info/$package.$part" ] || cp -p "/var/lib/dpkg/info/$package.$part" "$tree/DEBIAN/$part"
	done
	dpkg-deb -Znone --build "$tree" /srv/nginx
done
cd /srv/nginx
apt-ftparchive packages . >Packages
apt-get -y purge nginx nginx-common
rm -rf /etc/nginx
