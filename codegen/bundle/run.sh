#!/bin/sh
trap 'exit 1' 0
# Checks this bundle, then runs this host's script with the other arguments.
#
# Whoever can change the bundle can change this file too. README shows how to
# check it with the host's own tools first.
#
# The trap and the braces make a copy that was cut short fail, unrun.
{

main() {
	isolate
	host=''
	# The arguments go round once, and all but --host come back.
	left=$#
	while [ "$left" -gt 0 ]; do
		case $1 in
		--host=*) set_host "${1#*=}" ;;
		--host)
			[ "$left" -gt 1 ] || set_host ''
			set_host "$2"
			shift
			left=$((left - 1))
			;;
		-h | --help)
			printf '%s\n' "$usage"
			quit 0
			;;
		*) set -- "$@" "$1" ;;
		esac
		shift
		left=$((left - 1))
	done
	find_bundle
	check_signature
	check_sums
	pick_script
	check_listed
	# By its path, from which it finds the packages.
	exec /bin/sh "$bundle/$script" "$@"
}

isolate() {
	set +a +e +C +f -u
	unset IFS CDPATH
	PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
	export PATH LC_ALL=C
	signers=/etc/datum/allowed-signers
	usage='usage: sh run.sh [--host NAME] [apply|plan|observe|coverage] [OPTION]...'
}

set_host() {
	case $1 in
	'' | [.-]* | *[!A-Za-z0-9_.-]*) refuse 64 "--host needs the name of a Host" "$usage" ;;
	esac
	host=$1
}

find_bundle() {
	case $0 in
	/*) bundle=$0 ;;
	*) bundle=$PWD/$0 ;;
	esac
	[ -f "$bundle" ] || refuse 64 "run.sh cannot be piped in; run it by its path"
	bundle=${bundle%/*}
	sums=$bundle/SHA256SUMS
	[ -f "$sums" ] || refuse 1 "$sums is missing"
}

check_signature() {
	if [ ! -e "$signers" ] && [ ! -L "$signers" ]; then
		# A folder that only root may search hides the file from other users.
		[ ! -d "${signers%/*}" ] || [ -x "${signers%/*}" ] || refuse 1 "cannot look for $signers; run as root"
		return
	fi
	[ -r "$signers" ] || refuse 1 "cannot read $signers"
	[ -f "$sums.sig" ] || refuse 1 "this bundle is not signed, but $signers exists"
	require ssh-keygen
	objections=$(ssh-keygen -Y check-novalidate -n datum -s "$sums.sig" <"$sums" 2>&1 >/dev/null) ||
		refuse 1 "the signature does not match SHA256SUMS" "$objections"
	objections=$(listed_principals <"$signers" | signed_by_any 2>&1) ||
		refuse 1 "this bundle's signer is not in $signers" ${objections:+"$objections"}
}

# The names at the start of each line. A pattern among them matches itself.
listed_principals() {
	while read -r line || [ -n "$line" ]; do
		case $line in
		'' | '#'*) continue ;;
		'"'*) names=${line#?} && names=${names%%'"'*} ;;
		*) names=${line%%[[:space:]]*} ;;
		esac
		printf '%s\n' "$names" | tr , '\n'
		case $line in *[Cc][Ee][Rr][Tt]-[Aa]*) certified_principals "$line" ;; esac
	done
}

# Only ssh-keygen can tell which names of a certificate fit a pattern. OpenSSH 8.7
# crashes here, and so needs an authority's line to spell the name out.
certified_principals() {
	(printf '%s\n' "$1" | ssh-keygen -Y find-principals -f /dev/stdin -s "$sums.sig" | tr , '\n') 2>/dev/null
}

signed_by_any() {
	while read -r principal; do
		ssh-keygen -Y verify -f "$signers" -I "$principal" -n datum -s "$sums.sig" <"$sums" >/dev/null && return
	done
	return 1
}

check_sums() {
	require sha256sum
	# BusyBox has no --quiet.
	verdicts=$(cd -P "$bundle" && sha256sum -c SHA256SUMS 2>&1 </dev/null) ||
		refuse 1 "this bundle is damaged or has been changed:" "$(printf '%s\n' "$verdicts" | grep -v ': OK$')"
}

pick_script() {
	if [ -n "$host" ]; then
		short=$host
	else
		host=$(uname -n)
		short=${host%%.*}
	fi
	# Manifests without a Fleet are for any host. No Host can have that name.
	for name in "$host" "$short" @any; do
		script=hosts/$name.sh
		[ ! -e "$bundle/$script" ] || return 0
	done
	refuse 1 "this bundle has no script for $host; README lists its hosts, and --host NAME picks one"
}

# sha256sum passes over a file that has no line, and over a malformed line.
check_listed() {
	for file in "$bundle/$script" "$bundle"/packages/*; do
		[ -e "$file" ] || continue
		name=${file#"$bundle"/}
		printf '%s\n' "$verdicts" | grep -Fx -e "$name: OK" >/dev/null ||
			refuse 1 "SHA256SUMS does not list $name; unpack each bundle into an empty folder"
	done
}

require() {
	command -v "$1" >/dev/null || refuse 1 "this host lacks: $1"
}

refuse() {
	status=$1
	shift
	printf 'datum: ' >&2
	printf '%s\n' "$@" >&2
	quit "$status"
}

quit() {
	trap - 0
	exit "$1"
}

main "$@"
}
