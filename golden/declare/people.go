package declare

import (
	"crypto/ed25519"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
)

// Key derives a key from its comment, so that every run uses the same. The line is as in authorized_keys.
func Key(comment string) (signer ssh.Signer, line string) {
	seed := sha256.Sum256([]byte(comment))
	signer, err := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(seed[:]))
	if err != nil {
		panic(err)
	}
	return signer, strings.TrimSpace(string(ssh.MarshalAuthorizedKey(signer.PublicKey()))) + " " + comment
}

var (
	firstNames = strings.Fields(`Ada Alan Alice Amir Anna Ben Bo Carla Chen Dara David Elena Emil Fatima Femi Greta Hana
		Ivan Jon Julia Kai Lars Lena Maya Mei Nina Omar Pablo Priya Quinn Rosa Sam Sara Tariq Tom Uma Vera Wei Yuki Zoe`)
	lastNames = strings.Fields(`Adams Ali Berg Brown Cohen Costa Dubois Garcia Hansen Ivanov Jones Khan Kim Kowalski Larsen
		Lopez Moreau Muller Murphy Nguyen Novak Okafor Patel Rossi Silva Singh Smith Tanaka Weber Zhang`)
)

// People declares made-up people, each with a full name, two groups, a home and the
// Key of NAME@laptop, and a sudoers file. They follow no pattern that would compress.
func People(count int) (manifest string, names []string) {
	random, teams := rand.New(rand.NewPCG(1, 1)), []string{"dev", "ops", "data"}
	pick := func(words []string) string { return words[random.IntN(len(words))] }
	documents := []string{File("/etc/sudoers.d/ops", `mode: "0440"`, "validate: sudoers", Text("content", "%ops ALL=(ALL) NOPASSWD: ALL\n"))}
	for i, group := range append(teams, "people") {
		documents = append(documents, Group(group, fmt.Sprint("gid: ", 3000+i)))
	}
	for len(names) < count {
		first, last := pick(firstNames), pick(lastNames)
		name := strings.ToLower(first[:1] + last)
		if slices.Contains(names, name) {
			continue
		}
		names = append(names, name)
		_, key := Key(name + "@laptop")
		documents = append(documents, User(name, fmt.Sprint("uid: ", 2000+len(names)), "comment: "+first+" "+last,
			"groups: [people, "+pick(teams)+"]", "createHome: true", "shell: /bin/bash", "authorizedKeys: ['"+key+"']"))
	}
	return strings.Join(documents, ""), names
}
