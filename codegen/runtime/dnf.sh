# dnf, set up to remove nothing on its own. rpm keeps edited configuration itself.

# A name means that package, not one that obsoletes it. Package files must
# install where no source can be reached. The host's settings must not hide or
# colour the table of the transaction.
dnf_with() {
	case " $*" in *' ./'*) set -- --setopt='*.skip_if_unavailable=1' "$@" ;; esac
	dnf --setopt=clean_requirements_on_remove=0 --setopt=strict=1 --setopt=obsoletes=0 \
		--setopt=exit_on_lock=1 --setopt=debuglevel=2 --setopt=color=never "$@"
}

# dnf writes NAME=VERSION with a dash.
dnf_specs() {
	for spec; do
		case $spec in *=*) spec=${spec%%=*}-${spec#*=} ;; esac
		say "$spec"
	done
}

# dnf fails alike when it is told no and when it never got as far as asking.
# shellcheck disable=SC2046
dnf_simulate() {
	set -- $(dnf_specs "$@")
	[ "$action" = remove ] || set -- --allowerasing "$@"
	if ! complaints=$(logged dnf_with --assumeno "$action" "$@") && ! grep -q '^Operation aborted' "$state_dir/packages.log"; then
		say "$complaints"
		return 1
	fi
	are_names_resolved=1
	removals=$(dnf_table gone) && arrivals=$(dnf_table kept)
}

# Lists one side of the simulated transaction. dnf 5 also says "replacing" for an upgrade.
dnf_table() {
	awk -v side="$1" '
		/^Package .* is already installed/ { gsub(/"/, "", $2); sub(/-[^-]*-[^-]*$/, "", $2); kept[$2] = 1 }
		/^[A-Z].*:$/ { is_removing = /^Removing/ }
		/^Transaction Summary/ { exit }
		/^ [^ ]/ { if (is_removing) gone[$1] = 1; else kept[$1] = 1 }
		$1 == "replacing" { sub(/\.(noarch|x86_64|i.86|aarch64|ppc64le|s390x)$/, "", $2); gone[$2] = 1 }
		END {
			for (package in kept) if (side == "kept") print package
			for (package in gone) if (side == "gone" && !(package in kept)) print package
		}' "$state_dir/packages.log"
}

dnf_providers() {
	dnf_with repoquery --qf '%{name}\n' --whatprovides "$1"
	rpm -q --qf '%{NAME}\n' --whatprovides "$1"
}

# What is in the way goes first if it can, since --allowerasing may bring in a
# replacement that nobody declared.
# shellcheck disable=SC2046,SC2086
dnf_transact() {
	set -- $(dnf_specs "$@")
	if [ -n "$removals" ] && [ "$action" != remove ] && ! complaints=$(dnf_make_way $removals); then
		if is_locked; then
			say "$complaints"
			return 1
		fi
		set -- --allowerasing "$@"
	fi
	logged dnf_with -y "$action" "$@"
}

dnf_make_way() {
	logged rpm -e --test "$@" && logged dnf_with -y remove "$@"
}
