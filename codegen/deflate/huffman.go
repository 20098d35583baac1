package deflate

import (
	"cmp"
	"math/bits"
	"slices"
)

// code is a Huffman code: for each symbol, how many bits it has, and which.
type code struct{ lengths, patterns []int }

func newCode(counts []int, longest int) code {
	c := code{lengths: codeLengths(counts, longest), patterns: make([]int, len(counts))}
	next := 0
	for length := 1; length <= longest; length++ {
		for symbol := range counts {
			if c.lengths[symbol] == length {
				// Unlike all else, a code is written from its highest bit.
				c.patterns[symbol] = int(bits.Reverse16(uint16(next)) >> (16 - length))
				next++
			}
		}
		next *= 2
	}
	return c
}

func (c code) write(out *bitWriter, s symbol) {
	out.write(c.patterns[s.code], c.lengths[s.code])
	out.write(s.extra, s.extraBits)
}

// coin is a symbol, or a pair of coins.
type coin struct {
	weight, symbol int
	pair           []coin
}

// codeLengths is the package-merge algorithm, which finds the best code within a limit.
func codeLengths(counts []int, longest int) []int {
	var symbols []coin
	for symbol, count := range counts {
		if count > 0 {
			symbols = append(symbols, coin{weight: count, symbol: symbol})
		}
	}
	// Some readers refuse a code with fewer than two symbols.
	for symbol := 0; len(symbols) < 2; symbol++ {
		if counts[symbol] == 0 {
			symbols = append(symbols, coin{symbol: symbol})
		}
	}
	slices.SortStableFunc(symbols, func(a, b coin) int { return cmp.Compare(a.weight, b.weight) })
	var coins []coin
	for range longest {
		coins = withPairs(symbols, coins)
	}
	lengths := make([]int, len(counts))
	countCoins(coins[:2*len(symbols)-2], lengths)
	return lengths
}

// withPairs pairs up coins, and merges the pairs among the symbols. All are in order of weight.
func withPairs(symbols, coins []coin) []coin {
	merged := make([]coin, 0, len(symbols)+len(coins)/2)
	for ; len(coins) >= 2; coins = coins[2:] {
		pair := coin{weight: coins[0].weight + coins[1].weight, pair: coins[:2]}
		for len(symbols) > 0 && symbols[0].weight <= pair.weight {
			merged, symbols = append(merged, symbols[0]), symbols[1:]
		}
		merged = append(merged, pair)
	}
	return append(merged, symbols...)
}

func countCoins(coins []coin, lengths []int) {
	for _, c := range coins {
		if c.pair == nil {
			lengths[c.symbol]++
		}
		countCoins(c.pair, lengths)
	}
}
