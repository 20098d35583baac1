#!/bin/sh
# Functions that run a directory on the host's own loopback. Clients get no listing.
# shellcheck disable=SC3045 # slapd sizes its tables by this.
ulimit -n 4096

account() {
	printf '%s\n' "dn: uid=$1,dc=test" 'objectClass: account' 'objectClass: posixAccount' "uid: $1" "cn: $1" \
		"uidNumber: $2" "gidNumber: $3" "homeDirectory: ${4-/home/$1}" 'loginShell: /bin/sh' ''
}

team() {
	printf '%s\n' "dn: cn=$1,dc=test" 'objectClass: posixGroup' "cn: $1" "gidNumber: $2" ${3:+"memberUid: $3"} ''
}

fill_directory() {
	mkdir -p /var/lib/test-ldap /run/slapd
	{
		printf 'include /etc/ldap/schema/%s.schema\n' core cosine nis
		printf '%s\n' 'moduleload back_mdb' 'pidfile /run/slapd/pid' 'database mdb' 'suffix dc=test' 'directory /var/lib/test-ldap'
	} >/etc/ldap/test.conf
	{
		printf '%s\n' 'dn: dc=test' 'objectClass: dcObject' 'objectClass: organization' 'o: test' 'dc: test' ''
		team 'domain users' 6000
		team faculty 7100
		team lab 7200 member
		account remote 7000 6000
		account dana 20100 6000
		account erin 20101 6000 /srv/people/erin
	} | slapadd -q -f /etc/ldap/test.conf
}

start_slapd() {
	slapd -f /etc/ldap/test.conf -h ldap://127.0.0.1/
	until ldapsearch -x -H ldap://127.0.0.1 -b dc=test -s base >/dev/null 2>&1; do sleep 0.05; done
}

stop() {
	pid=$(cat "$1")
	kill "$pid"
	while [ -e "/proc/$pid/exe" ]; do sleep 0.05; done
}

stop_slapd() { stop /run/slapd/pid; }

use() {
	sed -i -E "s/^(passwd|group|shadow):.*/\1: files $1/" /etc/nsswitch.conf
	until getent passwd remote >/dev/null; do sleep 0.05; done
}

start_sssd() {
	printf '%s\n' '[sssd]' 'services = nss' 'domains = test' '[nss]' 'memcache_timeout = 0' '[domain/test]' 'id_provider = ldap' 'auth_provider = none' \
		'ldap_uri = ldap://127.0.0.1' 'ldap_search_base = dc=test' 'ldap_id_use_start_tls = false' 'enumerate = false' >/etc/sssd/sssd.conf
	chmod 600 /etc/sssd/sssd.conf
	sssd -i --logger=files >/dev/null 2>&1 &
	echo $! >/run/client.pid
	use sss
}

stop_sssd() { stop /run/client.pid; }

start_nslcd() {
	printf '%s\n' 'uid nslcd' 'gid nslcd' 'uri ldap://127.0.0.1' 'base dc=test' 'nss_disable_enumeration yes' 'reconnect_retrytime 1' 'reconnect_sleeptime 1' >/etc/nslcd.conf
	install -d -o nslcd /run/nslcd
	nslcd >/dev/null 2>&1
	use ldap
}

stop_nslcd() { stop /run/nslcd/nslcd.pid; }
