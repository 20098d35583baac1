package codegen

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"hash/crc32"

	"datum/codegen/deflate"
	"datum/schema/must"
)

const (
	// gzipHeader holds no name and no time.
	gzipHeader = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x02\xff"
	// Beyond this size, squeezing out the last bytes takes too long.
	mostToSqueeze = 256 << 10
)

// Gzip compresses text. The same text gives the same bytes.
func Gzip(text []byte) []byte {
	out := bytes.NewBufferString(gzipHeader)
	if len(text) <= mostToSqueeze {
		out.Write(deflate.Compress(text))
	} else {
		writer := must.Get(flate.NewWriter(out, flate.BestCompression))
		must.Get(writer.Write(text))
		must.Do(writer.Close())
	}
	withSum := binary.LittleEndian.AppendUint32(out.Bytes(), crc32.ChecksumIEEE(text))
	return binary.LittleEndian.AppendUint32(withSum, uint32(len(text)))
}
