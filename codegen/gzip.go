package codegen

import (
	"bytes"
	"compress/gzip"
)

// Gzip compresses text. The same text gives the same bytes.
func Gzip(text []byte) []byte {
	var out bytes.Buffer
	writer := must(gzip.NewWriterLevel(&out, gzip.BestCompression))
	must(writer.Write(text))
	must(0, writer.Close())
	return out.Bytes()
}
