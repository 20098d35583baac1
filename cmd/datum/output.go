package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
	"golang.org/x/term"
)

func (s *session) print(result []byte) error {
	_, err := s.stdout.Write(result)
	return err
}

// write puts a result in a file, whole or not at all, or on standard output.
func (s *session) write(file string, result []byte) error {
	if file == "" || file == "-" {
		return s.print(result)
	}
	if err := replaceFile(file, result); err != nil {
		for errors.Unwrap(err) != nil {
			err = errors.Unwrap(err) // The outer errors name a temporary file.
		}
		return fmt.Errorf("cannot write %s: %w", file, err)
	}
	return nil
}

func replaceFile(file string, result []byte) error {
	// Renaming over a device such as /dev/null would destroy it.
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(file, result, 0o600)
	}
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	return renameio.WriteFile(file, result, 0o644, renameio.WithTempDir(filepath.Dir(file)))
}

func isTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func wantsColour(stream io.Writer) bool {
	return isTerminal(stream) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}
