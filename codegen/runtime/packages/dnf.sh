# dnf, set up to remove nothing on its own. rpm keeps edited configuration itself.

dnf_exists() { command -v dnf >/dev/null && command -v rpm >/dev/null; }

# A version may leave out its epoch and its release.
# if present: rpm
dnf_state() {
	versions=$(rpm -qa --qf '%{EVR} %{VERSION} %{EPOCHNUM}:%{VERSION} %{VERSION}-%{RELEASE} %{EPOCHNUM}:%{VERSION}-%{RELEASE} ' "name=$1") || return
	case " $versions" in
	' ') say absent ;;
	*" $2${2:+ }"*) say present ;;
	*) say outdated ;;
	esac
}

dnf_names() { say "$@"; }

dnf_patience() { true; }

# rpm sets the PATH of a package's scripts itself.
dnf_restrain() { true; }

# requires: awk
dnf_complaints() { awk '/^((RPM: )?[Ee]rror|No match|Malformed| *Problem| +- )|[Ff]ailed|locked by|lock on/' "$1"; }

# As dnf 4, rpm and dnf 5 put it.
dnf_is_locked() {
	case $1 in
	*' already locked by '* | *'transaction lock on '*'temporarily unavailable'* | *'obtain rpm transaction lock'* | *'for a lock on'*) ;;
	*) return 1 ;;
	esac
}

dnf_mend() { false; }

# dnf passes over a source that it cannot read, and says so.
# requires: grep
dnf_refresh() { logged dnf_with -y makecache --refresh --setopt='*.skip_if_unavailable=1' && ! grep -Ei '^(ignoring|.*failed|.*error)' "$state_dir/packages.log"; }

dnf_mark() { true; }

dnf_without() { say "--exclude=$1"; }

# A name means that package, not one that obsoletes it. Package files must
# install where no source can be reached. The host's settings must not hide or
# colour the table of the transaction.
# requires: timeout
# if present: dnf
# shellcheck disable=SC2086
dnf_with() {
	case " $*" in *' ./'*) set -- "$@" --setopt='*.skip_if_unavailable=1' ;; esac
	# dnf 5 waits for its lock without a limit. A simulation meets the lock first, and is safe to end.
	case $1 in --assumeno) set -- timeout $((seconds_left + 120)) dnf "$@" ;; *) set -- dnf "$@" ;; esac
	"$@" --setopt=clean_requirements_on_remove=0 --setopt=strict=1 --setopt=obsoletes=0 \
		--setopt=exit_on_lock=1 --setopt=debuglevel=2 --setopt=color=never ${exclusions-}
}

# dnf writes NAME=VERSION with a dash.
dnf_specs() {
	for spec; do
		case $spec in *=*) spec=${spec%%=*}-${spec#*=} ;; esac
		say "$spec"
	done
}

# dnf fails alike when it is told no and when it never got as far as asking.
# requires: grep
# shellcheck disable=SC2046
dnf_simulate() {
	set -- $(dnf_specs "$@")
	[ "$action" = remove ] || set -- --allowerasing "$@"
	if ! dnf_errors=$(logged dnf_with --assumeno "$action" "$@") && ! grep -q '^Operation aborted' "$state_dir/packages.log"; then
		say "$dnf_errors"
		return 1
	fi
	dnf_table
}

# dnf 5 also says "replacing" for an upgrade.
# requires: awk
dnf_table() {
	awk '
		/^Package .* is already installed/ { gsub(/"/, "", $2); sub(/-[^-]*-[^-]*$/, "", $2); kept[$2] = 1 }
		/^[A-Z].*:$/ { is_removing = /^Removing/ }
		/^Transaction Summary/ { exit }
		/^ [^ ]/ { if (is_removing) gone[$1] = 1; else kept[$1] = 1 }
		$1 == "replacing" { sub(/\.(noarch|x86_64|i.86|aarch64|ppc64le|s390x)$/, "", $2); gone[$2] = 1 }
		END {
			for (package in kept) print "+" package
			for (package in gone) if (!(package in kept)) print "-" package
		}' "$state_dir/packages.log"
}

# if present: rpm
dnf_providers() {
	dnf_with repoquery --qf '%{name}\n' --whatprovides "$1"
	rpm -q --qf '%{NAME}\n' --whatprovides "$1"
}

# What is in the way goes first if it can, since --allowerasing may bring in a
# replacement that nobody declared.
# shellcheck disable=SC2046,SC2086
dnf_transact() {
	set -- $(dnf_specs "$@")
	if [ -n "$removals" ] && [ "$action" != remove ] && ! dnf_errors=$(dnf_make_way $removals); then
		if dnf_is_locked "$dnf_errors"; then
			say "$dnf_errors"
			return 1
		fi
		set -- --allowerasing "$@"
	fi
	logged dnf_with -y "$action" "$@"
}

# if present: rpm
dnf_make_way() { logged rpm -e --test "$@" && logged dnf_with -y remove "$@"; }
