#compdef datum
# Asks datum itself, and falls back on file names.
_datum() {
	local -a answers
	answers=(${(f)"$(COMP_LINE="${words[1,CURRENT]}" datum 2>/dev/null)"})
	compset -P '--*='
	compadd -a answers || _files
}

# zsh either loads this file from fpath as the function, or is given it by eval.
if [[ $funcstack[1] == _datum ]]; then
	_datum "$@"
else
	(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
	compdef _datum datum
fi
