package load

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"

	"datum/schema"
)

// Cargo digests a file of any size without holding it in memory.
func (f Files) Cargo(file, extension string) (*schema.Cargo, error) {
	if info, err := fs.Stat(f.FS, file); err != nil || !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	cargo := &schema.Cargo{File: f.Name(file), Open: func() (io.ReadCloser, error) { return f.FS.Open(file) }}
	opened, err := cargo.Open()
	if err != nil {
		return nil, Cause(err)
	}
	hash := sha256.New()
	cargo.Size, err = io.Copy(hash, opened)
	cargo.Name = hex.EncodeToString(hash.Sum(nil)) + extension
	return cargo, errors.Join(err, opened.Close())
}
