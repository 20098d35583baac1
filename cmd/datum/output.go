package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
	"golang.org/x/term"

	"datum/codegen"
	"datum/compiler/load"
)

func (s *session) print(result []byte) error { return s.write("-", result) }

// write puts a result in a file, whole or not at all, or on standard output.
func (s *session) write(file string, result []byte) error {
	return s.writeAs(file, codegen.PublicMode, result)
}

// writeAs is write with a mode. A file that exists keeps its own, unless the result is private.
func (s *session) writeAs(file string, mode fs.FileMode, result []byte) error {
	return s.stream(file, mode, func(out io.Writer) error {
		_, err := out.Write(result)
		return err
	})
}

// stream is writeAs for a result that may not fit in memory.
func (s *session) stream(file string, mode fs.FileMode, produce func(io.Writer) error) error {
	if file == "" || file == "-" {
		return produce(s.stdout)
	}
	// Renaming over a device such as /dev/null would destroy it.
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
		device, err := os.OpenFile(file, os.O_WRONLY, 0)
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", file, load.Cause(err))
		}
		return errors.Join(produce(device), device.Close())
	}
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	options := []renameio.Option{renameio.WithTempDir(filepath.Dir(file)), renameio.WithPermissions(mode)}
	if mode != codegen.PrivateMode {
		options = append(options, renameio.WithExistingPermissions())
	}
	pending, err := renameio.NewPendingFile(file, options...)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", file, load.Cause(err))
	}
	defer func() { _ = pending.Cleanup() }()
	if err := produce(pending); err != nil {
		return err
	}
	return pending.CloseAtomicallyReplace()
}

// reachesTerminal reports whether a result written to file would be shown on one.
func (s *session) reachesTerminal(file string) bool {
	if file == "" || file == "-" {
		return isTerminal(s.stdout)
	}
	if info, err := os.Stat(file); err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return false
	}
	device, err := os.OpenFile(file, os.O_WRONLY, 0)
	if err != nil {
		return false
	}
	defer func() { _ = device.Close() }()
	return isTerminal(device)
}

func isTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func wantsColour(stream io.Writer) bool {
	return isTerminal(stream) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}
