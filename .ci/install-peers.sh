#!/bin/sh
# Installs the tools that the benchmark compares the compiler with, in
# $DATUM_TOOLS/bin. The versions are pinned so that figures can be compared.
# Then builds the root with the script's peers, which no test needs.
set -eu

tools=${DATUM_TOOLS:?run this through make bench}

# install_peer NAME VERSION GO_PACKAGE
install_peer() {
	prefix=$tools/$1-$2
	if [ ! -x "$prefix/bin/$1" ]; then
		rm -rf "$prefix"
		if command -v micromamba >/dev/null; then
			micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$1==$2"
		else
			GOBIN=$prefix/bin go install "$3@v$2"
		fi
	fi
	ln -sf "$prefix/bin/$1" "$tools/bin/$1"
}

mkdir -p "$tools/bin"
install_peer conftest 0.68.0 github.com/open-policy-agent/conftest
install_peer cue 0.16.1 cuelang.org/go/cmd/cue

peers=ansible-core,cfengine3,puppet-agent,systemd
sh "$(dirname "$0")/build-roots.sh" trixie-peers trixie "$peers,libnss-systemd,mawk,passwd,procps,strace,time"
