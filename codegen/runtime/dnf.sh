# dnf, set up to remove nothing on its own. rpm keeps edited configuration itself.

# A name means that package, not one that obsoletes it. Package files must
# install where no source can be reached.
dnf_with() {
	case " $*" in *' ./'*) set -- --setopt='*.skip_if_unavailable=1' "$@" ;; esac
	dnf --setopt=clean_requirements_on_remove=0 --setopt=strict=1 --setopt=obsoletes=0 "$@"
}

# Reads the table of the transaction. dnf 5 also says "replacing" for an upgrade.
dnf_removals() {
	[ "$action" = remove ] || set -- --allowerasing "$@"
	dnf_with --assumeno "$action" "$@" 2>&1 | awk '
		/^[A-Z].*:$/ { is_removing = /^Removing/ }
		/^Transaction Summary/ { exit }
		/^ [^ ]/ { if (is_removing) gone[$1] = 1; else kept[$1] = 1 }
		$1 == "replacing" { sub(/\.(noarch|x86_64|i.86|aarch64|ppc64le|s390x)$/, "", $2); gone[$2] = 1 }
		END { for (package in gone) if (!(package in kept)) print package }'
}

# What is in the way goes first if it can, since --allowerasing may bring in a
# replacement that nobody declared.
# shellcheck disable=SC2086
dnf_transact() {
	if [ -n "$removals" ] && [ "$action" != remove ] && ! dnf_make_way $removals >/dev/null 2>&1; then
		set -- --allowerasing "$@"
	fi
	logged dnf_with -y "$action" "$@"
}

dnf_make_way() {
	rpm -e --test "$@" && logged dnf_with -y remove "$@"
}
