package accounts

import (
	"testing"

	"datum/golden/declare"
	"datum/golden/scenario"
)

func TestPasswords(t *testing.T) {
	suite.Run(t, []testCase{
		{
			Name:     "a hash is replaced, and a lock on it kept",
			Given:    `useradd -p "$old" alice; useradd -p "!$old" bob; useradd carol; useradd -p '!*' dave`,
			Manifest: declare.User("alice", "passwordRef: new") + declare.User("bob", "passwordRef: new") + declare.User("carol", "passwordRef: new") + declare.User("dave", "passwordRef: new"),
			Want:     facts{"alice password": newHash, "bob password": "!" + newHash, "carol password": newHash, "dave password": "!" + newHash},
		},
		{
			Name:     "the same hash is not written again",
			Given:    `useradd -p "$old" alice; useradd -p "!$old" bob; chage -d 100 alice; chage -d 100 bob`,
			Manifest: declare.User("alice", "passwordRef: old") + declare.User("bob", "passwordRef: old"),
			Then:     `test "$(grep -Ec '^(alice|bob):[^:]*:100:' /etc/shadow)" = 2`,
		},
		{
			Name:     "none leaves keys working",
			Given:    `useradd -p "$old" alice; useradd -p '' bob; useradd carol; useradd -p "!$old" dave`,
			Manifest: declare.User("alice", "password: none") + declare.User("bob", "password: none") + declare.User("carol", "password: none") + declare.User("dave", "password: none"),
			Want:     facts{"alice password": "*", "bob password": "*", "carol password": "*", "dave password": "!*"},
		},
		{
			Name:     "a hash never goes into the file that all can read",
			Given:    `useradd alice; sed -i 's/^alice:x:/alice:*:/' /etc/passwd`,
			Manifest: declare.User("alice", "passwordRef: new"),
			Failed:   scenario.Fails("User[alice]"),
		},
		{
			Name:     "expiry is set and cleared",
			Given:    "useradd alice; useradd -e 2040-01-01 bob",
			Manifest: declare.User("alice", "expires: 2040-02-29") + declare.User("bob", "expires: never"),
			Want:     facts{"alice expires": "25626", "bob expires": ""},
		},
	})
}

func TestLocking(t *testing.T) {
	suite.Run(t, []testCase{
		{
			Name:     "a lock marks the hash and wins over expires",
			Given:    `useradd -p "$old" alice; useradd -p "!$old" bob`,
			Manifest: declare.User("alice", "locked: true", "expires: 2040-01-01") + declare.User("bob", "locked: true") + declare.User("carol", "primaryGroup: users", "locked: true", "passwordRef: new"),
			Want: facts{
				"alice password": "!" + oldHash, "alice expires": "1", "bob expires": "1",
				"carol": present, "carol password": "!" + newHash, "carol expires": "1",
			},
		},
		{
			Name:     "unlocking restores the expiry that the lock replaced",
			Given:    `useradd -p "$old" -e 2040-01-01 alice; useradd -p '*' bob`,
			Earlier:  []string{declare.User("alice", "locked: true") + declare.User("bob", "locked: true")},
			Manifest: declare.User("alice", "locked: false") + declare.User("bob", "locked: false"),
			Want:     facts{"alice password": oldHash, "alice expires": "25567", "bob password": "*", "bob expires": ""},
		},
		{
			Name:     "unlocking never leaves an empty password",
			Given:    `useradd -p '' alice`,
			Earlier:  []string{declare.User("alice", "locked: true")},
			Manifest: declare.User("alice", "locked: false"),
			Want:     facts{"alice password": "*", "alice expires": ""},
		},
		{
			Name:     "having no password is not a lock",
			Given:    `useradd -p '!' alice; useradd -p '!!' bob; useradd -p '*' -e 2040-01-01 carol`,
			Manifest: declare.User("alice", "locked: false") + declare.User("bob", "locked: false") + declare.User("carol", "locked: false"),
		},
		{
			Name:     "expires alone does not lift a lock",
			Given:    `useradd -p "!$old" -e 1 alice`,
			Manifest: declare.User("alice", "expires: never"),
			Drifted:  []string{"User[alice]"},
		},
		{
			Name:  "a user that fails or is blocked is locked all the same",
			Given: `for name in alice bob carol; do useradd -p "$old" $name; done`,
			Manifest: declare.User("alice", "locked: true", "groups: [nosuch]") + declare.User("bob", "locked: true", "shell: /bin/bash") + declare.Requires("User[alice]") +
				declare.User("carol", "locked: true", "passwordRef: nosuch"),
			Want: facts{
				"alice password": "!" + oldHash, "alice expires": "1", "bob password": "!" + oldHash, "bob expires": "1",
				"carol password": "!" + oldHash, "carol expires": "1",
			},
			Failed:  scenario.Failures{"User[alice]": {"nosuch"}, "User[carol]": {"nosuch"}},
			Blocked: []string{"User[bob]"},
		},
		{
			Name:     "a leaver that is blocked is locked all the same",
			Given:    `useradd -p "$old" leaver`,
			Manifest: declare.User("heir", "groups: [nosuch]") + declare.AbsentUser("leaver") + declare.Requires("User[heir]"),
			Want:     facts{"leaver password": "!" + oldHash, "leaver expires": "1"},
			Failed:   scenario.Fails("User[heir]"),
			Blocked:  []string{"User[leaver]"},
		},
		{
			Name:     "a user that fails is not unlocked",
			Given:    `useradd -p "!$old" -e 1 alice`,
			Manifest: declare.User("alice", "locked: false", "passwordRef: nosuch"),
			Failed:   scenario.Fails("User[alice]"),
		},
	})
}
