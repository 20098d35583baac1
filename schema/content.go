package schema

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"slices"
	"strings"
)

// Content is the bytes of a file, with gaps that the host fills from its secrets.
type Content struct {
	Pieces []Piece
	// Text spells each gap as its placeholder, and SHA256 is its digest.
	Text, SHA256 string
	// File is where in the repository it was read, if it was.
	File string
	// Cargo stands in for Pieces and Text if the file is Carried.
	Cargo *Cargo
}

// Piece is either literal bytes or the name of a secret.
type Piece struct{ Text, Secret string }

// NewContent joins pieces.
func NewContent(pieces ...Piece) *Content {
	texts := make([]string, len(pieces))
	for i, piece := range pieces {
		texts[i] = piece.Text
		if piece.Secret != "" {
			texts[i] = "{{ secrets." + piece.Secret + " }}"
		}
	}
	text := strings.Join(texts, "")
	digest := sha256.Sum256([]byte(text))
	return &Content{Pieces: pieces, Text: text, SHA256: hex.EncodeToString(digest[:])}
}

// Secrets lists, sorted, the secrets that fill the gaps.
func (c *Content) Secrets() (names []string) {
	for _, piece := range c.Pieces {
		if piece.Secret != "" {
			names = append(names, piece.Secret)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// IsSecretName reports whether a template may name this secret.
func IsSecretName(name string) bool { return shapeOf("SecretName").accepts(name) }

// Attachment says how a field that names a file in the repository uses it.
type Attachment int

// The uses of an attached file.
const (
	Copied Attachment = iota + 1
	Substituted
	// Carried is for a file that travels beside the script, and is never held in memory.
	Carried
	// PublicKeys is for OpenPGP keys, which are put in a form that package managers read.
	PublicKeys
)

// ContentHolder is a Desired whose content goes into the script.
type ContentHolder interface{ Payload() *Content }

// Cargo is a file that is too large for a script, such as a package.
type Cargo struct {
	// Name is its digest and its extension. The script looks for it in
	// ../packages, seen from its own folder.
	Name string
	// File is where in the repository it is.
	File string
	Size int64
	Open func() (io.ReadCloser, error)
}
