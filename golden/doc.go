// Package golden tests the whole product through the built command.
//
// Each folder in testdata/cases holds manifests and what they must give: want.sh,
// which is also run on real hosts, or findings.txt. Each file in
// testdata/commands is a session on the command line. "make golden" updates both.
package golden
