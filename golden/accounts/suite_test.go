package accounts

import (
	"datum/golden/check"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

type testCase = scenario.Case[facts]

// Hosts have the two hashes as secrets "old" and "new", and in Given as $old and $new.
var suite = scenario.Suite[facts]{Setup: writeHashes, Prelude: hashVariables, Secrets: hashEnds}

// Two well-formed hashes. Some releases of chpasswd refused an "n" in the salt.
const (
	oldHash = "$6$oldsalt$Xq3vT0bLw9YpK2mRf7ZcH5uJd1GsN8aEo4iWx6VyBtCkQ.hMr/lUe0PzSgAjD2nFv9OwI7TbY5cLm3KxRp1Hd."
	newHash = "$6$nnewsaltn$Bm8sE2kQy6WcJ0tVh4LxP9aZr1NfU7dGo3iYw5MbKeTq/uCj.lHv8SzXgRpA6nDf2OyI0FcW4tLk9JxEm7Vs1/"
)

const hashVariables = "old='" + oldHash + "' new='" + newHash + "'\n"

// hashEnds are the parts of the hashes that no quoting would alter.
var hashEnds = check.Secrets{oldHash[len(oldHash)-20 : len(oldHash)-1], newHash[len(newHash)-20 : len(newHash)-1]}

// writingTools are the programs that can change an account.
var writingTools = []string{"useradd", "usermod", "userdel", "groupadd", "groupmod", "groupdel", "gpasswd", "chpasswd", "chage"}

func writeHashes(h *testhost.Host) {
	h.WriteSecret("old", oldHash+"\n")
	h.WriteSecret("new", newHash+"\n")
}
