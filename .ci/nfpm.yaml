# The .deb and the .rpm. dist.sh sets the variables.
name: datum
version: ${VERSION}
arch: ${ARCH}
section: admin
priority: optional
maintainer: Datum maintainers
description: |
  Compiler from YAML manifests to a shell script that converges a Linux host
  Datum checks manifests against schemas and policies, and writes one POSIX
  shell script for each host. The hosts themselves do not need this package.
# For "datum affected".
suggests: [git]
rpm:
  # The builder's own name would make the package differ from machine to machine.
  buildhost: localhost
contents:
  - src: ${BINARY}
    dst: /usr/bin/datum
    expand: true
    file_info: {mode: 0755}
  - src: cmd/datum/completions/datum.bash
    dst: /usr/share/bash-completion/completions/datum
    file_info: {mode: 0644}
  - src: cmd/datum/completions/datum.fish
    dst: /usr/share/fish/vendor_completions.d/datum.fish
    file_info: {mode: 0644}
  - src: cmd/datum/completions/datum.zsh
    dst: /usr/share/zsh/vendor-completions/_datum
    packager: deb
    file_info: {mode: 0644}
  - src: cmd/datum/completions/datum.zsh
    dst: /usr/share/zsh/site-functions/_datum
    packager: rpm
    file_info: {mode: 0644}
