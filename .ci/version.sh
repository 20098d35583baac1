#!/bin/sh
# Prints the version of the checkout in the current folder, in a form that dpkg
# and rpm put in the right order:
#
#   1.2.0                     at the tag v1.2.0
#   1.2.0+3.g1a2b3c4          three commits later; 0.0.0 stands for no tag yet
#   1.2.0+3.g1a2b3c4.dirty    with changes that are not committed
#   0.0.0+unknown             without git
set -eu

# Sources that were unpacked inside another repository must not take its version.
if [ ! -e .git ] || ! commit=$(git rev-parse --short HEAD 2>/dev/null); then
	echo 0.0.0+unknown
	exit
fi

if tag=$(git describe --tags --abbrev=0 --match 'v[0-9]*' 2>/dev/null); then
	since=$(git rev-list --count "refs/tags/$tag..HEAD")
else
	tag=v0.0.0 since=$(git rev-list --count HEAD)
fi

# Untracked files count, since Go compiles them too. Under sudo, a refreshed
# index would belong to root.
dirty=$(git --no-optional-locks status --porcelain --untracked-files=normal)

if [ "$since" = 0 ] && [ -z "$dirty" ]; then
	echo "${tag#v}"
else
	echo "${tag#v}+$since.g$commit${dirty:+.dirty}"
fi
