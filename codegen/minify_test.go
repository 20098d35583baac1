package codegen

import (
	"bytes"
	"compress/gzip"
	"io"
	"strings"
	"testing"

	"datum/codegen/awk"
	"datum/schema/must"
)

// A script holds only part of the runtime, so syntax that the minifier does not know could go unnoticed.
func TestAllOfTheRuntimeCanBeMinified(t *testing.T) {
	functions, err := awk.Parse(join(awkFunctions()))
	if err != nil {
		t.Fatal(err)
	}
	text := awk.Format(functions)
	if again, err := awk.Parse(text); err != nil || awk.Format(again) != text {
		t.Errorf("the planner is not read back as it was written: %v", err)
	}

	everything := features{}
	for _, f := range append(awkFunctions(), shellFunctions()...) {
		_, typeName, _ := strings.Cut(f.name, "_")
		everything[f.name], everything[typeName] = true, true
		for _, field := range f.steps() {
			everything[field] = true
		}
	}
	var calls strings.Builder
	for _, f := range shellFunctions() {
		calls.WriteString(f.name + "\n")
	}
	options := Options{Minify: true}
	if small := smallShell(smallRuntimeFor(everything, nil, options)+calls.String(), "", "", options); len(small) > len(runtimeFor(everything))/2 {
		t.Errorf("%d bytes are left of %d", len(small), len(runtimeFor(everything)))
	}
}

func TestGzipCanBeRead(t *testing.T) {
	for _, size := range []int{0, 1000, mostToSqueeze + 1} {
		text := strings.Repeat("x", size)
		reader := must.Get(gzip.NewReader(bytes.NewReader(Gzip([]byte(text)))))
		if got, err := io.ReadAll(reader); err != nil || string(got) != text {
			t.Errorf("%d bytes came back as %d: %v", size, len(got), err)
		}
	}
}
