package bundle

import (
	"archive/tar"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"time"

	"github.com/klauspost/compress/gzip"
)

const topFolder = "datum-bundle"

// fixedTime keeps the bytes the same. It is not 1970, which tar warns of.
var fixedTime = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// archive is a .tar.gz that keeps a list of its files, as sha256sum prints it.
type archive struct {
	zipped  *gzip.Writer
	tar     *tar.Writer
	folders map[string]bool
	sums    []byte
}

func newArchive(out io.Writer) *archive {
	zipped := gzip.NewWriter(out)
	return &archive{zipped: zipped, tar: tar.NewWriter(zipped), folders: map[string]bool{".": true}}
}

func (a *archive) add(name string, mode fs.FileMode, content []byte) error {
	_, err := a.stream(name, mode, int64(len(content)), bytes.NewReader(content))
	return err
}

func (a *archive) stream(name string, mode fs.FileMode, size int64, content io.Reader) (sum string, _ error) {
	full := path.Join(topFolder, name)
	if err := a.addFolder(path.Dir(full)); err != nil {
		return "", err
	}
	if err := a.tar.WriteHeader(&tar.Header{Name: full, Size: size, Mode: int64(mode), ModTime: fixedTime}); err != nil {
		return "", err
	}
	hash := sha256.New()
	if _, err := io.Copy(io.MultiWriter(a.tar, hash), content); err != nil {
		return "", err
	}
	sum = hex.EncodeToString(hash.Sum(nil))
	a.sums = fmt.Appendf(a.sums, "%s  %s\n", sum, name)
	return sum, nil
}

func (a *archive) addFolder(name string) error {
	if a.folders[name] {
		return nil
	}
	a.folders[name] = true
	if err := a.addFolder(path.Dir(name)); err != nil {
		return err
	}
	return a.tar.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: name + "/", Mode: 0o755, ModTime: fixedTime})
}

func (a *archive) close() error { return errors.Join(a.tar.Close(), a.zipped.Close()) }
