package awk

// How tightly each form binds, loosest first.
const (
	assignLevel = iota
	choiceLevel
	orLevel
	andLevel
	inLevel
	matchLevel
	compareLevel
	concatLevel
	sumLevel
	productLevel
	unaryLevel
	stepLevel
	primaryLevel
)

var binaryLevels = map[string]int{
	"||": orLevel, "&&": andLevel, "~": matchLevel, "!~": matchLevel,
	"<": compareLevel, "<=": compareLevel, "==": compareLevel, "!=": compareLevel, ">=": compareLevel, ">": compareLevel,
	"+": sumLevel, "-": sumLevel, "*": productLevel, "/": productLevel, "%": productLevel,
}
