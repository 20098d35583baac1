#!/bin/sh
# Builds the same small packages for apt and dnf, and signed sources of them, in /srv/sources.
set -eu
top=/srv/sources
mkdir -p $top/apt/pool $top/flat $top/dnf
export GNUPGHOME=/tmp/gnupg
mkdir -m 700 $GNUPGHOME

# key NAME
key() {
	gpg -q --batch --passphrase '' --quick-generate-key "$1" rsa2048 sign never
	gpg --export --armor "=$1" >"$top/$1.asc"
	gpg --export "=$1" >"$top/$1.gpg"
}

# script NAME TEXT adds a maintainer script to the next deb.
script() {
	mkdir -p /tmp/deb/DEBIAN
	printf '#!/bin/sh -e\n%s\n' "$2" >"/tmp/deb/DEBIAN/$1"
	chmod 755 "/tmp/deb/DEBIAN/$1"
}

# deb NAME VERSION [FIELD]
deb() {
	mkdir -p /tmp/deb/DEBIAN "/tmp/deb/etc/$1"
	echo "$2" >"/tmp/deb/etc/$1/settings"
	echo "/etc/$1/settings" >/tmp/deb/DEBIAN/conffiles
	printf '%s\n' "Package: $1" "Version: $2" "Architecture: ${architecture-all}" 'Maintainer: nobody' "Description: $1" \
		${3:+"$3"} >/tmp/deb/DEBIAN/control
	dpkg-deb -Zgzip --build /tmp/deb "$top/apt/pool/$1-$2.deb"
	rm -r /tmp/deb
}

# rpm_of NAME VERSION [TAG] [COMMAND]. A scriptlet in Lua needs no package that holds a shell.
rpm_of() {
	cat >/tmp/spec <<-END
		Name: $1
		Version: ${2%-*}
		Release: ${2#*-}
		Summary: $1
		License: MIT
		BuildArch: noarch
		${3-}
		%description
		%install
		mkdir -p %{buildroot}/etc/$1
		echo $2 >%{buildroot}/etc/$1/settings
		%post -p <lua>
		os.execute("${4-true}")
		%files
		%dir /etc/$1
		%config(noreplace) /etc/$1/settings
	END
	rpmbuild --quiet -bb -D "_rpmdir $top/dnf" -D "_rpmfilename $1-$2.rpm" -D '__spec_install_post %{nil}' /tmp/spec
}

# both NAME VERSION [DEB_FIELD RPM_TAG [COMMAND]]
both() {
	[ -z "${5-}" ] || script postinst "$5"
	deb "$1" "$2" "${3-}"
	rpm_of "$1" "$2" "${4-}" "${5-true}"
}

key signer
key stranger

both tool 1.0-1
both tool 2.0-1
both tool 3.0-1
both plinth 1.0-1
both app 1.0-1 'Depends: plinth' 'Requires: plinth'
both eager-friend 1.0-1 'Recommends: tool' 'Recommends: tool'
both modern 1.0-1 'Depends: tool (>= 2)' 'Requires: tool >= 2'
both rival 1.0-1 'Conflicts: tool' 'Conflicts: tool'
both heir 1.0-1 'Breaks: tool' 'Obsoletes: tool'
both daemon 1.0-1 '' '' 'groupadd -f -r shipped'
both courier 1.0-1 'Provides: mailer, carrier (= 1.0)' 'Provides: mailer, carrier = 1.0'
both pigeon 1.0-1 'Provides: mailer' 'Provides: mailer'

(architecture=$(dpkg --print-architecture) && deb native 1:1.0-1)
(architecture=s390x && deb foreign 1.0-1)
deb tool++ 1.0-1
rpm_of dated 1.0-1 'Epoch: 2'
script preinst 'echo no room for it; exit 1'
deb fussy 1.0-1
script postinst '[ ! -e /broken ]'
deb fragile 1.0-1
# shellcheck disable=SC2016
script preinst '[ ! -e /crash ] || kill -KILL $PPID'
deb crasher 1.0-1 'Depends: plinth'
script postinst 'invoke-rc.d eager start'
deb eager 1.0-1
script postinst 'systemctl enable late.service; deb-systemd-invoke start late.service'
deb late 1.0-1
# shellcheck disable=SC2016
script postinst '[ "$1" != triggered ] || /usr/sbin/policy-rc.d watcher restart || echo $? >/answer'
echo 'interest-noawait watched' >/tmp/deb/DEBIAN/triggers
deb watcher 1.0-1
# shellcheck disable=SC2016
script postinst '. /usr/share/debconf/confmodule
db_input critical asker/name || echo not asked >/answer
db_go'
printf '%s\n' 'Template: asker/name' 'Type: string' 'Description: Name?' >/tmp/deb/DEBIAN/templates
deb asker 1.0-1

cd $top/apt
index=dists/stable/main/binary-$(dpkg --print-architecture)
mkdir -p "$index"
apt-ftparchive packages pool >"$index/Packages"
apt-ftparchive -o APT::FTPArchive::Release::Suite=stable -o APT::FTPArchive::Release::Components=main release dists/stable >/tmp/Release
gpg -u =signer --clearsign -o dists/stable/InRelease /tmp/Release

cd $top/flat
cp ../apt/pool/* .
dpkg-scanpackages --multiversion . >Packages

rpmsign --addsign -D '_gpg_name =signer' -D '__gpg /usr/bin/gpg' $top/dnf/*.rpm
createrepo_c --quiet $top/dnf
gpgconf --kill gpg-agent
