# Datum is one static binary. Tests and linters share the setting, and so one build cache.
export CGO_ENABLED := 0

CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/datum
export DATUM_ROOTS ?= $(CACHE)/roots
export DATUM_TOOLS ?= $(CACHE)/tools

.PHONY: build test golden test-deps lint lint-go lint-cue lint-rego lint-shell bench bench-deps clean

build:
	go build -o bin/datum ./cmd/datum

# TESTFLAGS goes to go test: make test TESTFLAGS='-run Golden'
test:
	@sh .ci/test.sh $(TESTFLAGS)

golden:
	go test ./golden -update

test-deps:
	sh .ci/install-packages.sh
	sh .ci/install-linter.sh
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
