// Package pgp checks the OpenPGP keys that sign package sources.
package pgp

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	pgperrors "github.com/ProtonMail/go-crypto/openpgp/errors"
	"github.com/ProtonMail/go-crypto/openpgp/packet"
)

var (
	errPrivate = errors.New(`it holds a private key, which every host would get; replace that key, and give what "gpg --export --armor KEYID" prints`)
	errNoKey   = errors.New(`it is not an OpenPGP public key; give what "gpg --export --armor KEYID" prints`)
)

func damaged(cause error) error {
	return fmt.Errorf("the key is damaged (%w); fetch or export it again", cause)
}

// PublicKeys returns a file of public keys in a form that apt and dnf read. A
// file that has such a form keeps its bytes.
func PublicKeys(file []byte) ([]byte, error) {
	switch {
	case len(file) == 0:
		return nil, errors.New("it is empty")
	case isKeybox(file):
		return fromKeybox(file)
	case isPacket(file):
		_, err := publicPackets(file)
		return file, err
	default:
		return fromText(file)
	}
}

// isPacket tells the first byte of a packet from text, and from a byte-order mark.
func isPacket(file []byte) bool {
	const firstContinuation, lastKeyTag = 0x80, 0xc0 | tagSecretSubkey
	return file[0] >= firstContinuation && file[0] <= lastKeyTag && !bytes.Contains(file, []byte(armorStart))
}

// The kinds of packet in a key file, from RFC 9580.
const (
	tagSignature     = 2
	tagSecretKey     = 5
	tagPublicKey     = 6
	tagSecretSubkey  = 7
	tagMarker        = 10
	tagTrust         = 12
	tagUserID        = 13
	tagPublicSubkey  = 14
	tagUserAttribute = 17
	tagPadding       = 21
)

// publicPackets checks that data is public keys and nothing else. It returns
// them without the notes that GnuPG keeps for itself.
func publicPackets(data []byte) ([]byte, error) {
	var kept bytes.Buffer
	for reader := packet.NewOpaqueReader(bytes.NewReader(data)); ; {
		next, err := reader.Next()
		switch {
		case errors.Is(err, io.EOF) && kept.Len() > 0:
			return kept.Bytes(), nil
		case err != nil && kept.Len() == 0 && (next == nil || next.Tag != tagPublicKey):
			return nil, errNoKey
		case err != nil:
			return nil, damaged(err)
		case next.Tag == tagTrust || next.Tag == tagMarker || next.Tag == tagPadding:
			continue
		}
		if err := checkPacket(next, kept.Len() == 0); err != nil {
			return nil, err
		}
		if err := next.Serialize(&kept); err != nil {
			return nil, err
		}
	}
}

func checkPacket(p *packet.OpaquePacket, isFirst bool) error {
	switch p.Tag {
	case tagSecretKey, tagSecretSubkey:
		return errPrivate
	case tagPublicKey:
		// The host may well know an algorithm that the library does not.
		if _, err := p.Parse(); err != nil && !errors.As(err, new(pgperrors.UnsupportedError)) {
			return damaged(err)
		}
		return nil
	case tagSignature, tagUserID, tagPublicSubkey, tagUserAttribute:
		if !isFirst {
			return nil
		}
	}
	return errNoKey
}
