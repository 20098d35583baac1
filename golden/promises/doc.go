// Package promises tries to break compiled scripts, and has a test named for
// each promise that they make.
//
// The sweeps spoil one external command of a run at a time. By default they try
// a seeded sample; this tries every command in every way:
//
//	go test ./golden/promises -timeout 2h -all
package promises
