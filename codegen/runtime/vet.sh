# Refusing a package transaction that would do more than is declared.

# A simulation sets removals to all that would go, and arrivals to all that the
# manager would install, or finds installed already.
vet() {
	case $manager in
	apt) apt_simulate "$@" ;;
	dnf) dnf_simulate "$@" ;;
	esac || return
	# A source that plan has yet to add may hold a real package of the name.
	if [ "$action" != remove ] && [ "$are_names_resolved" = 1 ] && [ "$index_will_change" = 0 ]; then
		refuse_substitutes "$@" || return
	fi
	refuse_undeclared_removals
}

# Both managers take a name that no package has for a hint: at a provider, at
# another architecture, or at a shorter name with something appended.
refuse_substitutes() {
	for wanted; do
		case $wanted in ./*) continue ;; esac
		case $newline$arrivals$newline in *"$newline${wanted%%=*}$newline"*) continue ;; esac
		providers=$(providers_of "${wanted%%=*}")
		if [ -n "$providers" ]; then
			say "$wanted is a virtual package; declare one that provides it:$providers"
		else
			say "$manager would take $wanted for a package of another name or architecture"
		fi
		return 1
	done
}

# A line of several words is a remark of the tool.
# requires: sort
providers_of() {
	case $manager in
	apt) apt_providers "$1" ;;
	dnf) dnf_providers "$1" ;;
	esac 2>/dev/null | sort -u | awk -v name="$1" 'NF == 1 && $1 != name { printf " %s", $1 }'
}

refuse_undeclared_removals() {
	undeclared=''
	for package in $removals; do
		case " $unwanted " in
		*" $package "*) ;;
		*) undeclared="$undeclared $package" ;;
		esac
	done
	[ -z "$undeclared" ] && return
	say "this would remove packages that are not declared absent:$undeclared"
	return 1
}
