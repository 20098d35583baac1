package testhost

import (
	"compress/gzip"
	"encoding/base64"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"
)

// formsOf has the forms of each Script that was compiled.
var formsOf sync.Map

// forms are the minified forms of a script, each made when it is first needed.
type forms struct {
	source
	whole, applyOnly func() (Script, error)
}

func (s source) minifiedForms() forms {
	f := forms{source: s}
	f.whole = sync.OnceValues(func() (Script, error) { return s.run("compile", "--minify") })
	f.applyOnly = sync.OnceValues(s.inUserData)
	// User-data has no serial.
	if slices.ContainsFunc(s.args, func(arg string) bool { return strings.HasPrefix(arg, "--serial") }) {
		f.applyOnly = f.whole
	}
	return f
}

var digestLine = regexp.MustCompile(`(?m)^# +manifest: .*`)

// Minified returns the smallest form of a script that can take these arguments:
// for apply the one in user-data, and otherwise that of "compile --minify". A
// script that is not from Compile, or whose files have changed since, stays as it is.
func (s Script) Minified(t TB, args ...string) Script {
	t.Helper()
	stored, wasCompiled := formsOf.Load(s)
	if !wasCompiled {
		return s
	}
	f := stored.(forms)
	form := f.applyOnly
	if slices.ContainsFunc(args, func(arg string) bool { return arg == "plan" || arg == "observe" || arg == "coverage" }) {
		form = f.whole
	}
	small, err := form()
	if err == nil && digestLine.FindString(string(small)) == digestLine.FindString(string(s)) {
		return small
	}
	if again, _ := f.run("compile"); again == s {
		t.Fatalf("no minified script for the same manifest: %v\n%s", err, f.stdin)
	}
	return s
}

func (s source) inUserData() (Script, error) {
	zipped, err := s.run("cloud-init", "--gzip")
	if err != nil {
		return "", err
	}
	text, err := gunzip(strings.NewReader(string(zipped)))
	if err != nil {
		return "", err
	}
	var config struct {
		Files []struct{ Path, Encoding, Content string } `yaml:"write_files"`
	}
	if err := yaml.Unmarshal([]byte(text), &config); err != nil {
		return "", err
	}
	for _, file := range config.Files {
		switch {
		case !strings.HasSuffix(file.Path, ".sh"):
		case file.Encoding == "":
			return Script(file.Content), nil
		default:
			return gunzip(base64.NewDecoder(base64.StdEncoding, strings.NewReader(file.Content)))
		}
	}
	return "", errors.New("the user-data holds no script")
}

func gunzip(zipped io.Reader) (Script, error) {
	reader, err := gzip.NewReader(zipped)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(reader)
	return Script(text), err
}
