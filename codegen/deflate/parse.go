package deflate

import (
	"math"
	"math/bits"
	"slices"
)

const (
	shortestMatch = 3
	longestMatch  = 258
	window        = 32768
	// maxCandidates bounds the time that repetitive text takes.
	maxCandidates = 512
)

// token is a byte, or a copy of earlier text.
type token struct {
	length   int
	distance int // 0 for a byte
	literal  byte
}

// findMatches lists for each place the copies that are longer than any nearer one.
func findMatches(text []byte) [][]token {
	matches := make([][]token, len(text))
	places := map[[shortestMatch]byte][]int{}
	for at := range len(text) - shortestMatch + 1 {
		key := [shortestMatch]byte(text[at:])
		ahead, longest := text[at:min(at+longestMatch, len(text))], 0
		for _, from := range slices.Backward(places[key][max(0, len(places[key])-maxCandidates):]) {
			if at-from > window || longest == len(ahead) {
				break
			}
			if text[from+longest] != ahead[longest] {
				continue
			}
			if length := commonLength(ahead, text[from:]); length > longest {
				matches[at], longest = append(matches[at], token{length: length, distance: at - from}), length
			}
		}
		places[key] = append(places[key], at)
	}
	return matches
}

func commonLength(ahead, earlier []byte) (length int) {
	for length < len(ahead) && ahead[length] == earlier[length] {
		length++
	}
	return length
}

// bit is the price of one bit.
const bit = 256

// prices is what each symbol is expected to cost.
type prices struct{ literals, distances []int }

func flatPrices() prices {
	return prices{slices.Repeat([]int{8 * bit}, literalSymbols), slices.Repeat([]int{5 * bit}, distanceSymbols)}
}

func pricesOf(tokens []token) prices {
	literals, distances := countSymbols(tokens)
	return prices{information(literals), information(distances)}
}

func information(counts []int) []int {
	total := 0
	for _, count := range counts {
		total += count
	}
	costs := make([]int, len(counts))
	for symbol, count := range counts {
		costs[symbol] = log2(total+1) - log2(max(count, 1))
	}
	return costs
}

// log2 counts in the unit of prices. Each squaring gives one more binary digit.
func log2(n int) int {
	const one = 1 << 16
	whole := bits.Len(uint(n)) - 1
	result, rest := whole*bit, uint64(n)*one>>whole
	for digit := bit / 2; digit > 0; digit /= 2 {
		if rest = rest * rest / one; rest >= 2*one {
			result, rest = result+digit, rest/2
		}
	}
	return result
}

type parser struct {
	text    []byte
	matches [][]token
}

// cheapest returns the tokens for text[start:end] that cost least in all.
func (p parser) cheapest(start, end int, price prices) []token {
	var lengthPrices [longestMatch + 1]int
	for length := shortestMatch; length <= longestMatch; length++ {
		s := lengthSymbol(length)
		lengthPrices[length] = price.literals[s.code] + s.extraBits*bit
	}
	// From the end backwards: the price of the rest, and the token that it starts with.
	rest, first := make([]int, end-start+1), make([]token, end-start)
	for i := end - start - 1; i >= 0; i-- {
		rest[i] = math.MaxInt
		consider := func(t token, cost int) {
			if cost += rest[i+t.length]; cost < rest[i] {
				rest[i], first[i] = cost, t
			}
		}
		consider(token{length: 1, literal: p.text[start+i]}, price.literals[p.text[start+i]])
		length := shortestMatch
		for _, match := range p.matches[start+i] {
			s := distanceSymbol(match.distance)
			for ; length <= min(match.length, end-start-i); length++ {
				consider(token{length: length, distance: match.distance}, lengthPrices[length]+price.distances[s.code]+s.extraBits*bit)
			}
		}
	}
	var tokens []token
	for i := 0; i < len(first); i += first[i].length {
		tokens = append(tokens, first[i])
	}
	return tokens
}
