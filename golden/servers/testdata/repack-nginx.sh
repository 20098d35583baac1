#!/bin/sh
# Moves the system's own nginx off the host and into a flat source, /srv/nginx.
set -eu
mkdir /srv/nginx
for package in nginx nginx-common; do
	tree=/tmp/$package
	mkdir -p "$tree/DEBIAN"
	dpkg -L $package | grep '^/..' | tar -c --no-recursion --ignore-failed-read -T - 2>/dev/null | tar -x -C "$tree"
	# In a merged /usr, the package's /lib has come along as a link.
	if [ -L "$tree/lib" ]; then
		rm "$tree/lib"
	fi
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
