package accounts

import (
	"datum/golden/check"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

type testCase = scenario.Case[facts]

// Hosts have the two hashes as secrets "old" and "new", and in Given as $old and $new.
var suite = scenario.Suite[facts]{Setup: writeHashes, Prelude: hashVariables, Secrets: hashEnds}

const hashVariables = "old='" + oldHash + "' new='" + newHash + "'\n"

// hashEnds are the parts of the hashes that no quoting would alter.
var hashEnds = check.Secrets{oldHash[len(oldHash)-20 : len(oldHash)-1], newHash[len(newHash)-20 : len(newHash)-1]}

// writingTools are the programs that can change an account.
var writingTools = []string{"useradd", "usermod", "userdel", "groupadd", "groupmod", "groupdel", "gpasswd", "chpasswd", "chage"}

func writeHashes(h *testhost.Host) {
	h.WriteSecret("old", oldHash+"\n")
	h.WriteSecret("new", newHash+"\n")
}
