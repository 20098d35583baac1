#!/bin/sh
# Installs nfpm, which makes the .deb and the .rpm, as $DATUM_TOOLS/bin/nfpm.
# The version is pinned so that one commit always gives the same packages.
# Later ones need a newer Go than go.mod asks for.
set -eu

version=2.46.3
prefix=${DATUM_TOOLS:?run this through make}/nfpm-$version

if [ ! -x "$prefix/bin/nfpm" ]; then
	GOBIN=$prefix/bin go install "github.com/goreleaser/nfpm/v2/cmd/nfpm@v$version"
fi
mkdir -p "$DATUM_TOOLS/bin"
ln -sf "$prefix/bin/nfpm" "$DATUM_TOOLS/bin/nfpm"
