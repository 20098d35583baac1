// Package accounts tests what scripts do to users and groups. Each test
// compiles a manifest with the real command, runs the script on throw-away
// hosts with the real shadow tools, and reads the host's files to judge it.
//
// The properties are seeded and short. To search further:
//
//	go test ./golden/accounts -run Property -rapid.seed=0 -rapid.checks=200
package accounts
