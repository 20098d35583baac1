package deflate

// bitWriter fills each byte from its lowest bit.
type bitWriter struct {
	bytes      []byte
	size       int // in bits
	onlyCounts bool
}

func (w *bitWriter) write(value, count int) {
	if w.onlyCounts {
		w.size += count
		return
	}
	for i := range count {
		if w.size%8 == 0 {
			w.bytes = append(w.bytes, 0)
		}
		w.bytes[w.size/8] |= byte(value>>i&1) << (w.size % 8)
		w.size++
	}
}
