package accounts

import (
	"regexp"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

func TestSecretFiles(t *testing.T) {
	// Each command makes the secret $s, for a new user and for an existing one.
	bad := map[string]string{
		"missing":  ":",
		"empty":    ": >$s",
		"blank":    "echo >$s",
		"plain":    "echo hunter2 >$s",
		"twolines": `printf '%s\nroot:%s\n' "$new" "$new" >$s`,
		"colon":    `echo "$new:1" >$s`,
		"space":    `echo "$new x" >$s`,
		"marker":   "echo '!' >$s",
		"code":     `echo '$6$(touch /ran)$x' >$s`,
		"folder":   "mkdir $s",
		"readable": "cp new $s; chmod 604 $s",
		"writable": "cp new $s; chmod 620 $s; chgrp users $s",
		"owned":    "cp new $s; chown daemon $s",
	}
	refused := testCase{Name: "a bad one fails its user before any change", Failed: scenario.Failures{}, Then: "test ! -e /ran; ! grep -r hunter2 " + check.StateDir}
	refused.Given = "cd /etc/datum/secrets\n"
	for name, command := range bad {
		refused.Given += "useradd -p \"$old\" old-" + name + "; s=" + name + "; (umask 77; " + command + ")\n"
		for _, account := range []string{"old-" + name, "new-" + name} {
			refused.Manifest += declare.User(account, "shell: /bin/bash", "passwordRef: "+name)
			refused.Failed["User["+account+"]"] = []string{name}
		}
	}
	refused.Manifest += declare.User("fine", "primaryGroup: users", "passwordRef: new")
	refused.Want = facts{"fine": present, "fine password": newHash}

	suite.Run(t, []testCase{refused, {
		Name: "a final line end is dropped",
		Given: `useradd alice; useradd bob; cd /etc/datum/secrets; umask 77; mkdir team
			printf %s "$new" >team/bare; printf '%s\r\n' "$new" >crlf`,
		Manifest: declare.User("alice", "passwordRef: team/bare") + declare.User("bob", "passwordRef: crlf"),
		Want:     facts{"alice password": newHash, "bob password": newHash},
	}, {
		Name:     "one in a folder that others can write is exposed",
		Given:    "useradd alice; chmod 777 /etc/datum/secrets",
		Manifest: declare.User("alice", "passwordRef: new"),
		Failed:   scenario.Fails("User[alice]"),
	}})
}

func TestSecretsDirCanBeRelativeAndOddlyNamed(t *testing.T) {
	scenario.WithScript(t, declare.User("alice", "passwordRef: new"), func(t *testing.T, h *testhost.Host, script testhost.Script) {
		const dir = `-my \t 'secrets' $x=*`
		h.Sh("useradd alice")
		h.Must("mkdir", "-m", "700", "/root/"+dir)
		h.WriteFile("/root/"+dir+"/new", newHash, 0o600)
		before := readFacts(h)
		command := h.ScriptCommand(script, "--secrets-dir", "./"+dir)
		command.Dir = "/root"
		check.Exit(t, h.Run(command), check.ExitConverged)
		checkFacts(t, h, before, facts{"alice password": newHash})
	})
}

// passwordWork takes hashes down every path: set, replaced, locked, unlocked and removed.
var passwordWork = declare.User("created", "passwordRef: new") + declare.User("replaced", "passwordRef: new", "locked: true") +
	declare.User("unlocked", "locked: false") + declare.User("cleared", "password: none") + declare.AbsentUser("leaver")

func preparePasswordWork(h *testhost.Host) {
	writeHashes(h)
	h.Sh(hashVariables + `for name in replaced cleared leaver; do useradd -p "$old" $name; done; useradd -p "!$old" unlocked`)
}

// In this order, each command has work to report.
var commandExits = []struct {
	command string
	exit    int
}{{"observe", check.ExitConverged}, {"plan", check.ExitDrifted}, {"apply", check.ExitConverged}}

func TestNoHashInShellTracesOrReadableFiles(t *testing.T) {
	scenario.WithScript(t, passwordWork, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		preparePasswordWork(h)
		// Temporary files are gone by the end, so look while passwords are being set.
		h.Wrap("chpasswd", `find /tmp /var/tmp /dev/shm `+check.StateDir+` -xdev -newer /etc/datum/secrets/new -type f -perm -004 -exec cat {} + >>/seen 2>/dev/null
			exec "$real" "$@"`)
		before := h.Snapshot()
		for _, run := range commandExits {
			command := h.ScriptCommand(script, run.command)
			command.Args = append([]string{"sh", "-c", `umask 0; exec sh -x "$@"`, "sh"}, command.Args[1:]...)
			result := h.Run(command)
			check.Exit(t, result, run.exit)
			hashEnds.NotIn(t, "sh -x "+run.command, result.String())
		}
		after := h.Snapshot()
		for _, name := range h.ChangedSince(before) {
			if !strings.HasPrefix(name, "/etc/shadow") {
				hashEnds.NotIn(t, name, after[name].Content)
			}
		}
	})
}

func TestNoHashInArgumentsOrEnvironments(t *testing.T) {
	assigned := regexp.MustCompile(`\b([a-z_][a-z0-9_]*)=`)
	scenario.WithScript(t, passwordWork, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		preparePasswordWork(h)
		for _, run := range commandExits {
			command := h.ScriptCommand(script, run.command)
			// A variable that arrives exported stays exported, whatever is put in it later.
			for _, name := range assigned.FindAllString(string(script), -1) {
				command.Env = append(command.Env, name+"inherited")
			}
			trace := h.Trace(command)
			check.Exit(t, trace.Result, run.exit)
			for _, program := range trace.Programs {
				hashEnds.NotIn(t, program.Args[0], strings.Join(append(program.Args, program.Env...), " "))
			}
		}
	})
}
