package deflate

import "slices"

// The header spells the lengths of the codes with symbols of its own.
const (
	repeatPrevious    = 16
	fewZeros          = 17
	manyZeros         = 18
	longestHeaderCode = 7
)

var headerOrder = []int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

func blockSize(tokens []token) int {
	out := bitWriter{onlyCounts: true}
	writeBlock(&out, tokens, false)
	return out.size
}

func writeBlock(out *bitWriter, tokens []token, isLast bool) {
	const ownCodes = 2
	literalCounts, distanceCounts := countSymbols(tokens)
	literals, distances := newCode(literalCounts, longestCode), newCode(distanceCounts, longestCode)
	if isLast {
		out.write(1, 1)
	} else {
		out.write(0, 1)
	}
	out.write(ownCodes, 2)
	writeHeader(out, trimmed(literals.lengths, endOfBlock+1), trimmed(distances.lengths, 1))
	for _, t := range tokens {
		if t.distance == 0 {
			literals.write(out, symbol{code: int(t.literal)})
		} else {
			literals.write(out, lengthSymbol(t.length))
			distances.write(out, distanceSymbol(t.distance))
		}
	}
	literals.write(out, symbol{code: endOfBlock})
}

func trimmed(lengths []int, least int) []int {
	for len(lengths) > least && lengths[len(lengths)-1] == 0 {
		lengths = lengths[:len(lengths)-1]
	}
	return lengths
}

func writeHeader(out *bitWriter, literals, distances []int) {
	symbols := runsOf(slices.Concat(literals, distances))
	counts := make([]int, len(headerOrder))
	for _, s := range symbols {
		counts[s.code]++
	}
	header := newCode(counts, longestHeaderCode)
	var lengths []int
	for _, s := range headerOrder {
		lengths = append(lengths, header.lengths[s])
	}
	lengths = trimmed(lengths, 4)

	out.write(len(literals)-endOfBlock-1, 5)
	out.write(len(distances)-1, 5)
	out.write(len(lengths)-4, 4)
	for _, length := range lengths {
		out.write(length, 3)
	}
	for _, s := range symbols {
		header.write(out, s)
	}
}

// runsOf spells lengths with the header's symbols. The bounds of a run are those of RFC 1951, 3.2.7.
func runsOf(lengths []int) (symbols []symbol) {
	for at := 0; at < len(lengths); {
		run := 1
		for at+run < len(lengths) && lengths[at+run] == lengths[at] {
			run++
		}
		switch {
		case lengths[at] == 0 && run >= 11:
			run = min(run, 138)
			symbols = append(symbols, symbol{manyZeros, 7, run - 11})
		case lengths[at] == 0 && run >= 3:
			symbols = append(symbols, symbol{fewZeros, 3, run - 3})
		case at > 0 && lengths[at-1] == lengths[at] && run >= 3:
			run = min(run, 6)
			symbols = append(symbols, symbol{repeatPrevious, 2, run - 3})
		default:
			run = 1
			symbols = append(symbols, symbol{code: lengths[at]})
		}
		at += run
	}
	return symbols
}
