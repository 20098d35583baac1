package deflate

import "math/bits"

const (
	endOfBlock      = 256
	literalSymbols  = 286
	distanceSymbols = 30
	longestCode     = 15
)

// symbol is a code, and the plain bits that follow it.
type symbol struct{ code, extraBits, extra int }

// ranged finds the symbol in a scheme whose ranges double after each 1<<step symbols.
func ranged(value, step int) symbol {
	extraBits := max(bits.Len(uint(value))-step-1, 0)
	return symbol{extraBits<<step + value>>extraBits, extraBits, value & (1<<extraBits - 1)}
}

func lengthSymbol(length int) symbol {
	if length == longestMatch {
		return symbol{code: literalSymbols - 1}
	}
	s := ranged(length-shortestMatch, 2)
	s.code += endOfBlock + 1
	return s
}

func distanceSymbol(distance int) symbol { return ranged(distance-1, 1) }

func countSymbols(tokens []token) (literals, distances []int) {
	literals, distances = make([]int, literalSymbols), make([]int, distanceSymbols)
	literals[endOfBlock] = 1
	for _, t := range tokens {
		if t.distance == 0 {
			literals[t.literal]++
		} else {
			literals[lengthSymbol(t.length).code]++
			distances[distanceSymbol(t.distance).code]++
		}
	}
	return literals, distances
}
