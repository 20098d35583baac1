package main

import (
	"crypto/ed25519"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/crypto/ssh"

	"datum/golden/declare"
	"datum/golden/testhost"
)

const (
	documentsPerFile = 100
	firstDocuments   = "site/000.yaml"
	serviceUID       = "987654"
)

func serviceAccount(name string) string {
	return declare.User(name, "uid: "+serviceUID, "shell: /usr/sbin/nologin")
}

// person is a login account whose uid and key follow from its number.
func person(number int, state, group string) string {
	name := personName(number)
	seed := sha256.Sum256([]byte(name))
	key, _ := ssh.NewPublicKey(ed25519.NewKeyFromSeed(seed[:]).Public())
	line := ssh.MarshalAuthorizedKey(key)
	return declare.Resource("User", name, state, fmt.Sprint("uid: ", 20000+number), "groups: ["+group+"]",
		"shell: /bin/bash", "createHome: true", fmt.Sprint("comment: Person ", number),
		fmt.Sprintf("authorizedKeys: {laptop: %s %s}", line[:len(line)-1], name))
}

func personName(number int) string { return fmt.Sprintf("person%05d", number) }

func configFile(folder, name string) string {
	return declare.File(folder+"/"+name+".conf", `mode: "0640"`, "group: adm", declare.Text("content", settings(name)))
}

// newDocuments makes one host's manifest. Each ten documents are a group, a
// folder, four users and four files.
func newDocuments(count int) tree {
	files := tree{}
	for i := range count {
		team := fmt.Sprint("team", i/10)
		var document string
		switch place := i % 10; {
		case i == 2:
			document = serviceAccount("app")
		case place == 0:
			document = declare.Group(team, fmt.Sprint("gid: ", 40000+i))
		case place == 1:
			document = declare.Directory("/etc/"+team, "group: "+team, `mode: "0750"`)
		case place < 6:
			document = person(i, "present", team)
		default:
			document = configFile("/etc/"+team, fmt.Sprint("file", i))
		}
		files[fmt.Sprintf("site/%03d.yaml", i/documentsPerFile)] += document
	}
	return files
}

func validateDocuments(count int) contender {
	return func(s *scope) sampler {
		w := newWorkspace(s, newDocuments(count))
		w.write(userPolicy(s))
		validate := []string{testhost.Datum(s), "validate", "--strict", "--policy", "policy", "site"}
		w.rejects(firstDocuments, validate, againstSchema, againstBuiltIn, againstUserRule)
		return func() float64 {
			took, output := wallTime(w, validate...)
			w.expect(output, fmt.Sprint(count, " documents"))
			return took
		}
	}
}

// vetAndTestDocuments calls each tool once, on all the files.
func vetAndTestDocuments(count int) contender {
	return func(s *scope) sampler {
		documents := newDocuments(count)
		w := newWorkspace(s, documents)
		w.write(cueSchemas(s))
		w.write(conftestRules(s, "documents.rego"))
		vet := append([]string{"cue", "vet", "-c", "-d", "#Any", "./schema"}, slices.Sorted(maps.Keys(documents))...)
		test := []string{"conftest", "test", "--combine", "--fail-on-warn", "--policy", "rules", "site"}
		w.rejects(firstDocuments, vet, againstSchema)
		w.rejects(firstDocuments, test, againstBuiltIn, againstUserRule)
		return func() float64 { return inMilliseconds(w.run(vet...).took + w.run(test...).took) }
	}
}
