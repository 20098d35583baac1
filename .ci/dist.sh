#!/bin/sh
# Builds a release in bin/dist: dist.sh VERSION OS/ARCH...
set -eu

version=$1
shift
: "${1:?PLATFORMS is empty; give some, such as linux/amd64}"

# The folder appears by a rename, so it never mixes two builds or holds half of one.
stage=bin/dist.new
rm -rf bin/dist "$stage"
mkdir -p "$stage"

# The packages' dates are the commit's, so that a build can be repeated.
if [ -z "${SOURCE_DATE_EPOCH:-}" ] && [ -e .git ]; then
	SOURCE_DATE_EPOCH=$(git log -1 --format=%ct 2>/dev/null) && export SOURCE_DATE_EPOCH
fi

for platform; do
	os=${platform%/*} arch=${platform#*/}
	binary=$stage/datum-$version-$os-$arch
	echo "building $platform"
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -buildvcs=false \
		-ldflags "-s -w -X main.version=$version" -o "$binary" ./cmd/datum
	[ "$os" = linux ] || continue
	sh .ci/install-nfpm.sh
	for format in deb rpm; do
		VERSION=$version ARCH=$arch BINARY=$binary "$DATUM_TOOLS/bin/nfpm" package \
			--config .ci/nfpm.yaml --packager "$format" --target "$stage" >/dev/null
	done
done

(
	cd "$stage"
	# macOS may have only shasum.
	if command -v sha256sum >/dev/null; then sha256sum datum*; else shasum -a 256 datum*; fi >SHA256SUMS
)
mv "$stage" bin/dist
ls bin/dist/*
