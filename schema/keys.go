package schema

import (
	"crypto/rsa"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"

	"datum/schema/must"
)

// KeyLines is the lines of an authorized_keys file. A map of labels to lines
// is read in the order of its labels.
type KeyLines []string

// UnmarshalJSON takes the list or the map.
func (k *KeyLines) UnmarshalJSON(data []byte) error {
	var byLabel map[string]string
	if json.Unmarshal(data, &byLabel) != nil {
		return json.Unmarshal(data, (*[]string)(k))
	}
	*k = KeyLines{}
	for _, label := range slices.Sorted(maps.Keys(byLabel)) {
		*k = append(*k, byLabel[label])
	}
	return nil
}

// SSHKey describes one line of KeyLines, which Rego could not parse itself.
type SSHKey struct {
	Type string `json:"type"`
	// Bits is set for RSA keys only.
	Bits        int      `json:"bits,omitzero"`
	Fingerprint string   `json:"fingerprint"`
	Comment     string   `json:"comment"`
	Options     []string `json:"options"`
}

// ParseKey reads a line of an authorized_keys file.
func ParseKey(line string) (SSHKey, error) {
	public, comment, options, _, err := ssh.ParseAuthorizedKey([]byte(line))
	if err != nil {
		return SSHKey{}, errors.New("is not an SSH public key; paste the whole line from the .pub file")
	}
	key := SSHKey{Type: public.Type(), Fingerprint: ssh.FingerprintSHA256(public), Comment: comment, Options: append([]string{}, options...)}
	if !slices.Contains(strings.Fields(line), key.Type) {
		return SSHKey{}, errors.New("holds a key of type " + key.Type + " but does not say so")
	}
	if _, isCertificate := public.(*ssh.Certificate); isCertificate {
		return SSHKey{}, errors.New("is a certificate, which sshd never matches here; list its signer's key, with cert-authority")
	}
	if err := checkKeyOptions(options); err != nil {
		return SSHKey{}, err
	}
	if wrapped, ok := public.(ssh.CryptoPublicKey); ok {
		if rsaKey, ok := wrapped.CryptoPublicKey().(*rsa.PublicKey); ok {
			key.Bits = rsaKey.N.BitLen()
		}
	}
	return key, nil
}

// Fingerprint identifies the key on a line, whatever its options.
func Fingerprint(line string) (_ string, isKey bool) {
	public, _, _, _, err := ssh.ParseAuthorizedKey([]byte(line))
	if err != nil {
		return "", false
	}
	return ssh.FingerprintSHA256(public), true
}

func canonicalKey(node *Node) (string, error) {
	line := strings.TrimSpace(node.Text)
	_, err := ParseKey(line)
	return line, err
}

// Keys describes the lines, which have been checked.
func (k KeyLines) Keys() []SSHKey {
	keys := make([]SSHKey, len(k))
	for i, line := range k {
		keys[i] = must.Get(ParseKey(line))
	}
	return keys
}

// An absent User's keys are emptied if that is declared, and else left alone.
func (u *User) derive(string) (typeName string, step Desired) {
	if u.AuthorizedKeys == nil || u.State == Absent && len(u.AuthorizedKeys) > 0 {
		return "", nil
	}
	return "AuthorizedKeys", &authorizedKeys{u}
}

// authorizedKeys is the step of a User that writes its keys.
type authorizedKeys struct{ user *User }

func (a *authorizedKeys) Relations(name string) Relations {
	file, field := a.user.AuthorizedKeysFile, "authorizedKeysFile"
	if file == "" {
		file, field = path.Join(a.user.likelyHome(name), ".ssh/authorized_keys"), "authorizedKeys"
	}
	relations := Relations{
		Absent: a.user.State == Absent, HoldsNoPaths: true,
		Uses:   []Link{{userNamed(name), "authorizedKeys"}},
		Within: []Link{{PathThing(path.Dir(file)), field}},
	}
	if !relations.Absent {
		relations.Manages = []Link{{PathThing(file), field}}
	}
	return relations
}

func (a *authorizedKeys) Entry() (entry Entry) {
	entry.text("state", string(a.user.State))
	entry.text("path", a.user.AuthorizedKeysFile)
	if a.user.State == Absent {
		entry.text("home", a.user.Home)
	}
	for _, line := range a.user.AuthorizedKeys {
		entry.add("keys", line)
	}
	return entry
}
