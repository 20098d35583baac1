package main

import (
	"fmt"
	"slices"
	"strings"

	"datum/golden/testhost"
)

const (
	firstSharedID = 19000
	firstUserID   = 20000
	// Each user is in one of this many teams, and in one of as many projects.
	teamCount = 5
)

// users is the workload of login accounts, each with its own group and two memberships.
type users struct {
	Users        []user
	SharedGroups []group
}

type user struct {
	Name                 string
	ID                   int // the uid, and the gid of the user's own group
	Home, Shell, Comment string
	Groups               []string
}

type group struct {
	Name    string
	ID      int
	members []string
}

func newUsers(count int) users {
	var w users
	for _, kind := range []string{"team", "project"} {
		for i := range teamCount {
			w.SharedGroups = append(w.SharedGroups, group{Name: fmt.Sprint(kind, i), ID: firstSharedID + len(w.SharedGroups)})
		}
	}
	for i := range count {
		name := fmt.Sprintf("user%05d", i)
		u := user{Name: name, ID: firstUserID + i, Home: "/home/" + name, Shell: "/bin/bash", Comment: fmt.Sprint("User ", i)}
		for _, index := range []int{i % teamCount, teamCount + i/teamCount%teamCount} {
			shared := &w.SharedGroups[index]
			shared.members = append(shared.members, name)
			u.Groups = append(u.Groups, shared.Name)
		}
		w.Users = append(w.Users, u)
	}
	return w
}

func (users) name() string { return "users" }

// Groups returns the shared groups, then the users' own.
func (w users) Groups() []group {
	groups := slices.Clone(w.SharedGroups)
	for _, u := range w.Users {
		groups = append(groups, group{Name: u.Name, ID: u.ID})
	}
	return groups
}

// records returns the workload's lines in each account file.
func (w users) records() map[string][]string {
	files := map[string][]string{}
	add := func(file, format string, args ...any) {
		files[file] = append(files[file], fmt.Sprintf(format, args...))
	}
	for _, u := range w.Users {
		add("/etc/passwd", "%s:x:%d:%d:%s:%s:%s", u.Name, u.ID, u.ID, u.Comment, u.Home, u.Shell)
		// Not "!", which CFEngine takes for a lock that it has to lift.
		add("/etc/shadow", "%s:*:20000:0:99999:7:::", u.Name)
	}
	for _, g := range w.Groups() {
		members := strings.Join(g.members, ",")
		add("/etc/group", "%s:x:%d:%s", g.Name, g.ID, members)
		add("/etc/gshadow", "%s:!::%s", g.Name, members)
	}
	return files
}

// seed writes the files directly, since useradd would take minutes for the large sizes.
func (w users) seed(h *testhost.Host) {
	for file, lines := range w.records() {
		h.WriteFile("/tmp/seed", strings.Join(lines, "\n")+"\n", 0o600)
		h.Sh("cat /tmp/seed >>" + file)
	}
}

// drift gives every tenth user one wrong field, taking the fields in turn.
func (w users) drift(h *testhost.Host) {
	edits := [][]string{{"--shell", "/bin/sh"}, {"--comment", "Drifted"}, {"--home", "/srv/drifted"}, {"--groups", "users"}}
	for i := range len(w.Users) / 10 {
		h.Must(slices.Concat([]string{"usermod"}, edits[i%len(edits)], []string{w.Users[i*10].Name})...)
	}
}

func (w users) check(h *testhost.Host) error {
	for file, lines := range w.records() {
		found := map[string]bool{}
		for line := range strings.SplitSeq(h.ReadFile(file), "\n") {
			found[essence(file, line)] = true
		}
		for _, line := range lines {
			if !found[essence(file, line)] {
				return fmt.Errorf("%s has no line like %.200s", file, line)
			}
		}
	}
	return nil
}

// essence drops from a line of an account file what the workload leaves open:
// how "no password" is spelt, password ageing, and the order of members.
func essence(file, line string) string {
	fields := strings.Split(strings.Replace(line, ":!*:", ":!:", 1), ":")
	switch file {
	case "/etc/shadow":
		return fields[0]
	case "/etc/group", "/etc/gshadow":
		last := len(fields) - 1
		fields[last] = strings.Join(slices.Sorted(strings.SplitSeq(fields[last], ",")), ",")
	}
	return strings.Join(fields, ":")
}
