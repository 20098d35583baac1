# Datum is one static binary. Tests and linters share the setting, and so one build cache.
export CGO_ENABLED := 0

CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/datum
export DATUM_ROOTS ?= $(CACHE)/roots
export DATUM_TOOLS ?= $(CACHE)/tools

PREFIX ?= /usr/local
# Not every shell expands the tilde in PREFIX=~/.local.
prefix_path = $(if $(filter ~/%,$(firstword $(PREFIX))),$(HOME)$(PREFIX:~%=%),$(PREFIX))
PLATFORMS = linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
# Only the command line overrides this, since many environments set a VERSION of their own.
VERSION = $(shell sh .ci/version.sh)

.PHONY: build install dist test golden test-deps lint lint-go lint-cue lint-rego lint-shell bench bench-deps clean

build:
	go build -buildvcs=false -ldflags '-X main.version=$(VERSION)' -o bin/datum ./cmd/datum

# install_file MODE,SOURCE,FOLDER,NAME. macOS has no install -D, and
# install -d would change the mode of a folder that exists.
install_file = umask 022 && mkdir -p "$(DESTDIR)$(prefix_path)/$3" && install -m $1 $2 "$(DESTDIR)$(prefix_path)/$3/$4"

# sudo often has no go in its PATH, and then installs what "make build" left.
install: $(if $(shell command -v go || true),build)
	@test -x bin/datum || { echo 'go is not in PATH; run "make build" first' >&2; exit 1; }
	$(call install_file,755,bin/datum,bin,datum)
	$(call install_file,644,cmd/datum/completions/datum.bash,share/bash-completion/completions,datum)
	$(call install_file,644,cmd/datum/completions/datum.zsh,share/zsh/site-functions,_datum)
	$(call install_file,644,cmd/datum/completions/datum.fish,share/fish/vendor_completions.d,datum.fish)

# Binaries, packages and checksums in bin/dist. For fewer: make dist PLATFORMS=linux/amd64
dist:
	sh .ci/dist.sh '$(VERSION)' $(PLATFORMS)

# TESTFLAGS goes to go test: make test TESTFLAGS='-run Golden'
test:
	@sh .ci/test.sh $(TESTFLAGS)

golden:
	go test ./golden ./golden/manual -update

test-deps:
	sh .ci/install-packages.sh
	sh .ci/install-linter.sh
	sh .ci/install-nfpm.sh
	sh .ci/build-roots.sh

lint: lint-go lint-cue lint-rego lint-shell

lint-go:
	go build ./...
	go vet ./...
	PATH="$(DATUM_TOOLS)/bin:$$PATH" golangci-lint run ./...

# cue and opa are built from the modules in go.mod, so they match what Datum embeds.
lint-cue:
	go tool cue fmt --check --diff --files schema

lint-rego:
	go tool opa fmt --diff --fail policies
	go tool opa check --strict $$(find policies -name '*.rego' -not -path '*/testdata/*')

lint-shell:
	sh .ci/lint-shell.sh

# BENCHFLAGS picks rows and repeats: make bench BENCHFLAGS='-rows ^users/100/ -runs 9'
bench: bench-deps
	PATH="$(DATUM_TOOLS)/bin:$$PATH" go run ./golden/bench $(BENCHFLAGS)

bench-deps:
	@sh .ci/install-peers.sh >&2

clean:
	rm -rf bin
