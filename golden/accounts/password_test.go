package accounts

import "testing"

func TestPasswords(t *testing.T) {
	runScenarios(t, []scenario{
		{
			name:     "a hash is replaced, and a lock on it kept",
			given:    `useradd -p "$old" alice; useradd -p "!$old" bob; useradd carol; useradd -p '!*' dave`,
			manifest: user("alice", "passwordRef: new") + user("bob", "passwordRef: new") + user("carol", "passwordRef: new") + user("dave", "passwordRef: new"),
			want:     facts{"alice password": newHash, "bob password": "!" + newHash, "carol password": newHash, "dave password": "!" + newHash},
		},
		{
			name:     "the same hash is not written again",
			given:    `useradd -p "$old" alice; useradd -p "!$old" bob; chage -d 100 alice; chage -d 100 bob`,
			manifest: user("alice", "passwordRef: old") + user("bob", "passwordRef: old"),
			then:     `test "$(grep -Ec '^(alice|bob):[^:]*:100:' /etc/shadow)" = 2`,
		},
		{
			name:     "none leaves keys working",
			given:    `useradd -p "$old" alice; useradd -p '' bob; useradd carol; useradd -p "!$old" dave`,
			manifest: user("alice", "password: none") + user("bob", "password: none") + user("carol", "password: none") + user("dave", "password: none"),
			want:     facts{"alice password": "*", "bob password": "*", "carol password": "*", "dave password": "!*"},
		},
		{
			name:     "a hash never goes into the file that all can read",
			given:    `useradd alice; sed -i 's/^alice:x:/alice:*:/' /etc/passwd`,
			manifest: user("alice", "passwordRef: new"),
			failed:   fails("User[alice]"),
		},
		{
			name:     "expiry is set and cleared",
			given:    "useradd alice; useradd -e 2040-01-01 bob",
			manifest: user("alice", "expires: 2040-02-29") + user("bob", "expires: never"),
			want:     facts{"alice expires": "25626", "bob expires": ""},
		},
	})
}

func TestLocking(t *testing.T) {
	runScenarios(t, []scenario{
		{
			name:     "a lock marks the hash and wins over expires",
			given:    `useradd -p "$old" alice; useradd -p "!$old" bob`,
			manifest: user("alice", "locked: true", "expires: 2040-01-01") + user("bob", "locked: true") + user("carol", "primaryGroup: users", "locked: true", "passwordRef: new"),
			want: facts{
				"alice password": "!" + oldHash, "alice expires": "1", "bob expires": "1",
				"carol": present, "carol password": "!" + newHash, "carol expires": "1",
			},
		},
		{
			name:     "unlocking restores the expiry that the lock replaced",
			given:    `useradd -p "$old" -e 2040-01-01 alice; useradd -p '*' bob`,
			earlier:  []string{user("alice", "locked: true") + user("bob", "locked: true")},
			manifest: user("alice", "locked: false") + user("bob", "locked: false"),
			want:     facts{"alice password": oldHash, "alice expires": "25567", "bob password": "*", "bob expires": ""},
		},
		{
			name:     "unlocking never leaves an empty password",
			given:    `useradd -p '' alice`,
			earlier:  []string{user("alice", "locked: true")},
			manifest: user("alice", "locked: false"),
			want:     facts{"alice password": "*", "alice expires": ""},
		},
		{
			name:     "having no password is not a lock",
			given:    `useradd -p '!' alice; useradd -p '!!' bob; useradd -p '*' -e 2040-01-01 carol`,
			manifest: user("alice", "locked: false") + user("bob", "locked: false") + user("carol", "locked: false"),
		},
		{
			name:     "expires alone does not lift a lock",
			given:    `useradd -p "!$old" -e 1 alice`,
			manifest: user("alice", "expires: never"),
			drifted:  []string{"User[alice]"},
		},
		{
			name:  "a user that fails or is blocked is locked all the same",
			given: `for name in alice bob carol; do useradd -p "$old" $name; done`,
			manifest: user("alice", "locked: true", "groups: [nosuch]") + user("bob", "locked: true", "shell: /bin/bash") + requires("User[alice]") +
				user("carol", "locked: true", "passwordRef: nosuch"),
			want: facts{
				"alice password": "!" + oldHash, "alice expires": "1", "bob password": "!" + oldHash, "bob expires": "1",
				"carol password": "!" + oldHash, "carol expires": "1",
			},
			failed:  map[string][]string{"User[alice]": {"nosuch"}, "User[carol]": {"nosuch"}},
			blocked: []string{"User[bob]"},
		},
		{
			name:     "a leaver that is blocked is locked all the same",
			given:    `useradd -p "$old" leaver`,
			manifest: user("heir", "groups: [nosuch]") + absentUser("leaver") + requires("User[heir]"),
			want:     facts{"leaver password": "!" + oldHash, "leaver expires": "1"},
			failed:   fails("User[heir]"),
			blocked:  []string{"User[leaver]"},
		},
		{
			name:     "a user that fails is not unlocked",
			given:    `useradd -p "!$old" -e 1 alice`,
			manifest: user("alice", "locked: false", "passwordRef: nosuch"),
			failed:   fails("User[alice]"),
		},
	})
}
