package deflate_test

import (
	"bytes"
	"compress/flate"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"datum/codegen/deflate"
)

func checkRoundTrip(t rapid.TB, text []byte) (size int) {
	t.Helper()
	packed := deflate.Compress(text)
	unpacked, err := io.ReadAll(flate.NewReader(bytes.NewReader(packed)))
	if err != nil || !bytes.Equal(unpacked, text) {
		t.Fatalf("%d bytes came back as %d others: %v", len(text), len(unpacked), err)
	}
	return len(packed)
}

func noise(size int, letters string) []byte {
	random, text := rand.New(rand.NewPCG(1, 2)), make([]byte, size)
	for i := range text {
		text[i] = letters[random.IntN(len(letters))]
	}
	return text
}

func TestAnyTextComesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var text []byte
		for _, piece := range rapid.SliceOfN(rapid.SliceOf(rapid.Byte()), 0, 4).Draw(t, "pieces") {
			text = append(text, bytes.Repeat(piece, rapid.IntRange(1, 40).Draw(t, "repeats"))...)
		}
		checkRoundTrip(t, text)
	})
}

func TestCopiesAtTheEdgeOfTheWindow(t *testing.T) {
	for _, distance := range []int{32768, 32769} {
		text := noise(distance, "abcdefghijklmnopqrstuvwxyz")
		checkRoundTrip(t, append(text, text[:600]...))
	}
}

func TestBeatsTheStandardLibrary(t *testing.T) {
	code, err := os.ReadFile("parse.go")
	if err != nil {
		t.Fatal(err)
	}
	text := slices.Concat(code, noise(4000, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+/"))
	var standard bytes.Buffer
	writer, _ := flate.NewWriter(&standard, flate.BestCompression)
	if _, err := writer.Write(text); err != nil || writer.Close() != nil {
		t.Fatal(err)
	}
	if size := checkRoundTrip(t, text); size > standard.Len()*95/100 {
		t.Errorf("%d bytes against %d", size, standard.Len())
	}
}
