// Package fleets tests what needs more than a command's output to judge a
// fleet: real hosts, a terminal, and many layouts of the same documents. The
// findings and the merging are in ../testdata/commands/fleet-*.txtar.
//
// The property is seeded and short. To search further:
//
//	go test ./golden/fleets -run Property -rapid.seed=0 -rapid.checks=200
package fleets
