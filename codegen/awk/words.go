package awk

import "slices"

// IsSpecial reports whether awk itself gives a variable its meaning.
func IsSpecial(name string) bool { return slices.Contains(specialVariables, name) }

// IsReserved reports whether a program cannot use a name for its own ends.
func IsReserved(name string) bool {
	return IsSpecial(name) || slices.Contains(keywords, name) || slices.Contains(builtins, name)
}

var (
	specialVariables = []string{
		"ARGC", "ARGV", "CONVFMT", "ENVIRON", "FILENAME", "FNR", "FS", "NF", "NR",
		"OFMT", "OFS", "ORS", "RLENGTH", "RS", "RSTART", "RT", "SUBSEP",
	}
	// "or" is a function in gawk and BusyBox, and short enough to be handed out as a name.
	keywords = []string{
		Begin, "END", "break", "continue", "delete", "do", "else", "exit", "for", "func", "function",
		"getline", "if", "in", "next", "nextfile", "or", "print", "printf", "return", "while",
	}
	builtins = []string{
		"close", "fflush", "gsub", "index", "int", "length", "match", "split",
		"sprintf", "sub", "substr", "system", "tolower", "toupper",
	}
)
