# shellcheck shell=bash
# Asks datum itself, and falls back on file names.
_datum() {
	local answer
	COMPREPLY=()
	while read -r answer; do
		COMPREPLY+=("$answer")
	done < <(COMP_LINE=${COMP_LINE:0:COMP_POINT} datum 2>/dev/null)
}
complete -o default -F _datum datum
