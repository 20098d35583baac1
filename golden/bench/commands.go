package main

import (
	"fmt"
	"os"
	"strings"

	"datum/golden/testhost"
)

// repository makes the files that a command works on, once its row is measured.
type repository func(*scope) tree

func siteSources(people int) repository {
	return func(*scope) tree { return newSite(people).sources() }
}

func fleetSources(hosts int) repository {
	return func(s *scope) tree { return newFleet(s, hosts) }
}

func datumCommand(s *scope, args ...string) []string {
	return append([]string{testhost.Datum(s)}, args...)
}

// printing times a command of datum that has to print the words.
func printing(files repository, args []string, words ...string) contender {
	return func(s *scope) sampler {
		w := newWorkspace(s, files(s))
		return func() cost { return w.measure(datumCommand(s, args...), words...) }
	}
}

// packing times a command that writes a file, in which the unpacker has to find the words.
func packing(files repository, args, unpacker []string, words ...string) contender {
	const file = "packed.tar.gz"
	return func(s *scope) sampler {
		w := newWorkspace(s, files(s))
		return func() cost {
			spent := w.measure(append(datumCommand(s, args...), "-o", file))
			s.expect(w.run(append(unpacker, file)...).output, words...)
			s.must(os.Remove(w.path(file)))
			return spent
		}
	}
}

// userData is text, in which the script is one line of gzip in base64.
func userData(people int) contender {
	unpacker := []string{"sh", "-c", `grep -o 'H4sI.*' "$1" | base64 -d | gzip -dc`, "unpack"}
	return packing(siteSources(people), []string{"cloud-init"}, unpacker, personName(people-1))
}

func compressedUserData(people int) contender {
	return packing(siteSources(people), []string{"cloud-init", "--gzip"}, []string{"gzip", "-dc"}, personName(people-1))
}

func bundleFleet(hosts int) contender {
	return packing(fleetSources(hosts), []string{"bundle"}, []string{"tar", "-tzf"}, hostName(0), hostName(hosts-1))
}

func compileOneHost(hosts int) contender {
	last := hostName(hosts - 1)
	return printing(fleetSources(hosts), []string{"compile", "--host", last}, last+".example.com")
}

// affected compares a commit with a working tree in which one file has been edited.
func affected(files repository, file, old, edited string, words ...string) contender {
	return func(s *scope) sampler {
		committed := files(s)
		w := newWorkspace(s, committed)
		w.run("git", "init")
		w.run("git", "add", ".")
		w.run("git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "commit.gpgSign=false", "commit", "-m", "Start")
		w.write(tree{file: strings.Replace(committed[file], old, edited, 1)})
		return func() cost { return w.measure(datumCommand(s, "affected", "--from", "HEAD"), words...) }
	}
}

// affectedInFleet changes one role's account.
func affectedInFleet(hosts int) contender {
	return affected(fleetSources(hosts), firstRole, "/usr/sbin/nologin", "/bin/sh", "User[app]", fmt.Sprint(hosts/roleCount, " hosts"))
}

// affectedInSite changes the template that every person has a file from.
func affectedInSite(people int) contender {
	return affected(siteSources(people), siteTemplate, "server", "address", personName(people-1))
}

// importSite reads a copy of the site's account files and keys.
func importSite(people int) contender {
	root := func(*scope) tree {
		accounts, files := newSite(people).accounts, tree{}
		for file, lines := range accounts.records() {
			files[file] = strings.Join(lines, "\n") + "\n"
		}
		for _, u := range accounts.Users {
			files[keysFile(u)] = keyLine(u.Name) + "\n"
		}
		return files
	}
	return printing(root, []string{"import", "--root", "."}, keyLine(personName(people-1)))
}

// testPolicy has a test for each host of a fleet, which loads that host.
func testPolicy(tests int) contender {
	files := func(s *scope) tree {
		var rules strings.Builder
		for i := range tests {
			fmt.Fprintf(&rules, "\ntest_%s if count(deny) == 0 with input as datum.host(\"..\", %[1]q)\n", hostName(i))
		}
		fleet := newFleet(s, tests)
		fleet["policy/site_test.rego"] = "package site\n" + rules.String()
		return fleet
	}
	return printing(files, []string{"policy", "test"}, fmt.Sprint(tests, " "), "pass")
}
