package files

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

var firstKey, secondKey = newKey("first"), newKey("second")

type key struct {
	ssh.Signer

	line string // as in authorized_keys
}

func newKey(comment string) key {
	signer, line := declare.Key(comment)
	return key{signer, line}
}

// keys is the field that declares these keys.
func keys(all ...key) string {
	var quoted []string
	for _, k := range all {
		quoted = append(quoted, strconv.Quote(k.line))
	}
	return "authorizedKeys: [" + strings.Join(quoted, ", ") + "]"
}

func lines(all ...key) (text string) {
	for _, k := range all {
		text += k.line + "\n"
	}
	return text
}

func newHome(dir, owner string) tree {
	return tree{dir: folder(0o700, owner), dir + "/.profile": file(0o644, owner, skeletonText)}
}

func keysIn(home, owner string, all ...key) tree {
	return tree{home + "/.ssh": folder(0o700, owner), home + "/.ssh/authorized_keys": file(0o600, owner, lines(all...))}
}

// authorize is shell text that gives an existing user the first key.
func authorize(name string) string {
	return fmt.Sprintf("\n(cd /home/%s; umask 77; mkdir .ssh; echo '%s' >.ssh/authorized_keys; chown -R %[1]s:%[1]s .ssh)\n", name, firstKey.line)
}

func TestHomes(t *testing.T) {
	suite.Run(t, []testCase{{
		Name:  "on a bare host, one run makes a home and what goes in it",
		Given: `ln -s /etc/passwd /etc/skel/link; mkdir /etc/skel/.config`,
		Manifest: declare.File("/home/alice/.config/app", newContent, "owner: alice", "group: alice") + declare.File("/home/alice/.profile", newContent) +
			declare.File("/home/alice/notes", "owner: alice") + declare.User("alice", "uid: 4000", "createHome: true", keys(firstKey)),
		Want: keysIn("/home/alice", alice, firstKey).with(tree{
			"/home/alice": folder(0o700, alice), "/home/alice/link": link(alice, "/etc/passwd"), "/home/alice/.config": folder(0o755, alice),
			"/home/alice/.config/app": file(0o644, alice, newText), "/home/alice/.profile": file(0o644, alice, newText),
			"/home/alice/notes": file(0o644, "4000:0", ""),
		}),
	}, {
		Name:  "only a missing home is made, and only when asked",
		Given: `alice; rmdir /home/alice; mkdir -m 751 /home/bob; echo 'CREATE_HOME yes' >>/etc/login.defs`,
		Manifest: declare.User("alice", "createHome: true") + declare.User("bob", "uid: 4001", "createHome: true") +
			declare.User("carol", "uid: 4002", keys(firstKey)) +
			declare.User("dave", "uid: 4003", "home: /srv/dave", keys(firstKey)) + declare.Directory("/srv/dave", "owner: dave", "mode: 0750"),
		Want:   newHome("/home/alice", alice).with(keysIn("/srv/dave", "4003:4003", firstKey)).with(tree{"/srv/dave": folder(0o750, "4003:0")}),
		Failed: scenario.Fails("AuthorizedKeys[carol]", "createHome"),
	}})
}

func TestAuthorizedKeys(t *testing.T) {
	restricted := key{line: `from="127.0.0.1",command="echo \"$(id)\" 'a b'" ` + secondKey.line + " of Zoë"}
	suite.Run(t, []testCase{{
		Name: "the list is complete, and its owner and modes are corrected",
		Given: `alice; bob; person carol 4002; person dave 4003` + authorize("alice") + authorize("bob") + authorize("dave") +
			`chown -R root /home/alice/.ssh; chmod -R 777 /home/alice/.ssh`,
		Manifest: declare.User("alice", keys(restricted, firstKey)) + declare.User("bob", keys()) +
			declare.User("carol", "authorizedKeys: {"+declare.Text("laptop", secondKey.line)+"}") + declare.User("dave"),
		Want: keysIn("/home/alice", alice, restricted, firstKey).with(keysIn("/home/bob", bob)).with(keysIn("/home/carol", "4002:4002", secondKey)),
	}, {
		Name:  "authorizedKeysFile is root's and needs no home",
		Given: `put bob; chown 4001:4001 bob; chmod 666 bob`,
		Manifest: declare.User("alice", keys(firstKey), "authorizedKeysFile: /srv/keys/alice") + declare.Directory("/srv/keys") +
			declare.User("bob", keys(secondKey), "authorizedKeysFile: /srv/bob"),
		Want: tree{
			"/srv/keys": folder(0o755, root), "/srv/keys/alice": file(0o644, root, lines(firstKey)), "/srv/bob": file(0o644, root, lines(secondKey)),
		},
	}, {
		Name: "links in the home are not followed",
		Given: `alice; bob; put outside/authorized_keys; mkdir /home/alice/.ssh; chown alice:alice /home/alice/.ssh
			ln -s /srv/outside/authorized_keys /home/alice/.ssh/; ln -s /srv/outside /home/bob/.ssh`,
		Manifest: declare.User("alice", keys(firstKey)) + declare.User("bob", keys(firstKey)),
		Want:     keysIn("/home/alice", alice, firstKey),
		Failed:   failAll("AuthorizedKeys[bob]"),
		Then:     `test -L ` + reclaimed + `/*/home/alice/.ssh/authorized_keys`,
	}, {
		Name:  "a user that fails or is blocked loses keys and gains none",
		Given: `alice; bob` + authorize("alice") + authorize("bob") + `echo '` + newKey("third").line + `' >>/home/bob/.ssh/authorized_keys`,
		Manifest: declare.User("alice", "groups: [nosuch]", keys(secondKey)) +
			declare.User("bob", keys(firstKey, secondKey)) + declare.Requires("User[alice]"),
		Want:    keysIn("/home/alice", alice).with(keysIn("/home/bob", bob, firstKey)),
		Failed:  scenario.Fails("User[alice]", "nosuch"),
		Blocked: []string{"User[bob]", "AuthorizedKeys[alice]", "AuthorizedKeys[bob]"},
	}, {
		Name:     "an absent user's keys are emptied only by an empty list",
		Given:    `alice; bob` + authorize("alice") + authorize("bob"),
		Manifest: declare.AbsentUser("alice", keys()) + declare.AbsentUser("bob", keys(secondKey), "createHome: true"),
		Want:     keysIn("/home/alice", alice),
	}, {
		Name:     "a key for root leaves its password alone",
		Given:    `rm -rf /root/.ssh; usermod -p '$6$salt$hash' root; grep ^root: /etc/shadow >/run/row`,
		Manifest: declare.User("root", keys(firstKey)),
		Want:     keysIn("/root", root, firstKey),
		Then:     `grep ^root: /etc/shadow | cmp - /run/row`,
	}})
}

// Without these capabilities root fares in a home as it does over NFS with root_squash.
var squashed = []string{"/usr/bin/setpriv", "--bounding-set=-dac_override,-dac_read_search,-chown,-fowner"}

func TestKeysInAHomeThatSquashesRoot(t *testing.T) {
	manifest := declare.User("alice", keys(secondKey)) + declare.User("bob", keys(secondKey))
	scenario.WithScript(t, manifest, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		// Root cannot enter the one home, and can only read the other.
		given(h, "alice; bob; chmod 755 /home/bob"+authorize("alice"))
		if result := h.Run(testhost.Command{Args: slices.Concat(squashed, []string{"ls", "/home/alice"})}); result.Exit == 0 {
			t.Fatalf("root is not squashed: %v", result)
		}
		run := func(mode string) testhost.Command {
			command := h.ScriptCommand(script, mode)
			command.Args = slices.Concat(squashed, command.Args)
			return command
		}
		verify := keysIn("/home/alice", alice, secondKey).with(keysIn("/home/bob", bob, secondKey)).Watch(t, h)
		check.Exit(t, check.Unchanging(t, h, run("plan")), check.ExitDrifted)
		check.Exit(t, h.Run(run("apply")), check.ExitConverged)
		verify()
		check.Exit(t, check.Unchanging(t, h, run("apply"), check.LastRun), check.ExitConverged)
	})
}
