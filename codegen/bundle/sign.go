package bundle

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
)

// Signer signs through ssh-keygen, so that agents and hardware keys work.
type Signer struct {
	// Key is a private key's file, or a public one's if an agent holds the rest.
	Key string
	// Stdin and Stderr let ssh-keygen ask for a passphrase or a touch.
	Stdin  io.Reader
	Stderr io.Writer
}

// Sign returns the signature of sums in the namespace "datum".
func (s Signer) Sign(ctx context.Context, sums []byte) (signature []byte, err error) {
	// Given the text on its input, ssh-keygen would not ask on the terminal.
	folder, err := os.MkdirTemp("", "datum-sign-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	file := filepath.Join(folder, sumsFile)
	if err := os.WriteFile(file, sums, 0o600); err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, "ssh-keygen", "-q", "-Y", "sign", "-n", "datum", "-f", s.Key, "--", file)
	command.Stdin, command.Stderr = s.Stdin, s.Stderr
	if err := command.Run(); err != nil {
		return nil, fmt.Errorf("ssh-keygen could not sign with %s: %w", s.Key, err)
	}
	return os.ReadFile(file + ".sig")
}
