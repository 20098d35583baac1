#!/bin/sh
# Builds the Debian roots that throw-away hosts are overlays of, as
# $DATUM_ROOTS/SUITE. A root is kept until the package list changes.
set -eu

suites='bookworm trixie'
packages=busybox,libnss-extrausers,openssh-server,openssh-client,sudo,strace,passwd,acl,attr,procps,cfengine3,mawk,gawk

# The root appears by a rename and its stamp is written last, so a build that
# was cut short is never taken for a finished one.
build_root() {
	suite=$1
	stamp=.$suite.packages
	if [ -d "$suite" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$packages" ]; then
		return
	fi
	echo "building $PWD/$suite"
	# A killed mmdebstrap can leave the machine's /dev or /sys mounted inside.
	rm -rf --one-file-system ".$suite.new"
	mmdebstrap --quiet --variant=minbase --include="$packages" "$suite" ".$suite.new"
	rm -f "$stamp"
	rm -rf --one-file-system "$suite"
	mv ".$suite.new" "$suite"
	echo "$packages" >"$stamp"
}

mkdir -p "${DATUM_ROOTS:?run this through make test-deps}"
cd "$DATUM_ROOTS"
# Checkouts share the folder.
exec 9>.lock
flock 9
for name in $suites; do
	build_root "$name"
done
