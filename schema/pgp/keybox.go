package pgp

import (
	"encoding/binary"
	"errors"
)

// A keybox is what "gpg --keyring FILE --import" makes, and no package manager
// reads. It is a row of blobs, each of which starts with this.
type blobHeader struct {
	Size          uint32
	Kind, Version uint8
	Flags         uint16
	// The place of the keys in a blob of kind openPGPBlob.
	Offset, Length uint32
}

const openPGPBlob = 2

var errKeybox = errors.New(`it is a GnuPG keybox with no key that can be read; give what "gpg --export --armor KEYID" prints`)

func isKeybox(file []byte) bool { return len(file) >= 12 && string(file[8:12]) == "KBXf" }

func fromKeybox(file []byte) ([]byte, error) {
	var keys []byte
	for len(file) > 0 {
		var blob blobHeader
		read, err := binary.Decode(file, binary.BigEndian, &blob)
		if err != nil || int64(blob.Size) < int64(read) || int64(blob.Size) > int64(len(file)) {
			return nil, errKeybox
		}
		if blob.Kind == openPGPBlob {
			if uint64(blob.Offset)+uint64(blob.Length) > uint64(blob.Size) {
				return nil, errKeybox
			}
			packets, err := publicPackets(file[blob.Offset:][:blob.Length])
			if err != nil {
				return nil, err
			}
			keys = append(keys, packets...)
		}
		file = file[blob.Size:]
	}
	if keys == nil {
		return nil, errKeybox
	}
	return armored(keys), nil
}
