#!/bin/sh
# Installs golangci-lint as $DATUM_TOOLS/bin/golangci-lint. The version is
# pinned because each release finds new things in unchanged code.
set -eu

version=2.12.2
prefix=${DATUM_TOOLS:?run this through make test-deps}/golangci-lint-$version
linter=$prefix/bin/golangci-lint

if ! "$linter" version >/dev/null 2>&1; then
	rm -rf "$prefix"
	# conda-forge's build takes seconds; compiling takes minutes.
	if command -v micromamba >/dev/null; then
		micromamba create --quiet --yes --prefix "$prefix" \
			--override-channels --channel conda-forge "golangci-lint==$version"
	else
		GOBIN=$prefix/bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
	fi
fi
mkdir -p "$DATUM_TOOLS/bin"
ln -sf "$linter" "$DATUM_TOOLS/bin/golangci-lint"
