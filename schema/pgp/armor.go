package pgp

import (
	"bytes"
	"encoding/base64"
	"errors"
	"regexp"
	"strings"

	"github.com/ProtonMail/go-crypto/openpgp/armor"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"datum/schema/must"
)

const (
	blockType  = "PGP PUBLIC KEY BLOCK"
	armorStart = "-----BEGIN " + blockType + "-----"
	armorEnd   = "-----END " + blockType + "-----"
)

var (
	privateArmor = regexp.MustCompile(`-----BEGIN [A-Z0-9 ]*(PRIVATE|SECRET) KEY`)
	anyBlock     = regexp.MustCompile(`(?s)` + armorStart + `(.*?)` + armorEnd)
	// tidyBlock is what every package manager reads. apt 2 needs the blank line, and takes no CRLF.
	tidyBlock = regexp.MustCompile(`(?m)^` + armorStart + `\n(?:[\w-]+: .*\n)*\n(?:[A-Za-z0-9+/=]+\n)+` + armorEnd + `$`)
	checksum  = regexp.MustCompile(`(?m)^\s*(=[A-Za-z0-9+/]{4})\s*$`)
)

// fromText finds the armored blocks in a text, wherever they stand.
func fromText(file []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), file)
	if err != nil {
		return nil, errNoKey
	}
	if privateArmor.Match(text) {
		return nil, errPrivate
	}
	blocks := anyBlock.FindAllSubmatch(text, -1)
	if len(blocks) != bytes.Count(text, []byte(armorStart)) {
		return nil, damaged(errors.New("a block has no END line"))
	}
	var keys []byte
	for _, block := range blocks {
		packets, err := decodeBlock(string(block[1]))
		if err != nil {
			return nil, err
		}
		keys = append(keys, packets...)
	}
	switch {
	case keys == nil:
		return nil, errNoKey
	case isTidy(file, text, len(blocks)):
		return file, nil
	default:
		return armored(keys), nil
	}
}

// isTidy allows text around the blocks, but no other kind of block, which apt would decode too.
func isTidy(file, text []byte, blocks int) bool {
	return bytes.Equal(file, text) && bytes.IndexByte(file, 0) < 0 &&
		len(tidyBlock.FindAllIndex(file, -1)) == blocks && bytes.Count(file, []byte("-----BEGIN")) == blocks
}

// decodeBlock is more lenient than the library, since keys get indented and lose their blank line.
func decodeBlock(body string) ([]byte, error) {
	var encoded strings.Builder
	for line := range strings.Lines(checksum.ReplaceAllString(body, "")) {
		if isHeader := strings.Contains(line, ":"); !isHeader {
			encoded.WriteString(strings.Join(strings.Fields(line), ""))
		}
	}
	data, err := base64.StdEncoding.DecodeString(encoded.String())
	if err != nil {
		return nil, damaged(err)
	}
	packets, err := publicPackets(data)
	if given := checksum.FindStringSubmatch(body); err == nil && given != nil && given[1] != string(checksum.FindSubmatch(armored(data))[1]) {
		return nil, damaged(errors.New("its checksum is wrong"))
	}
	return packets, err
}

func armored(packets []byte) []byte {
	var out bytes.Buffer
	writer := must.Get(armor.Encode(&out, blockType, nil))
	must.Get(writer.Write(packets))
	must.Do(writer.Close())
	return append(out.Bytes(), '\n')
}
