// Package manual tests the README and the pages under docs.
//
// The blocks of a page are run from the top down, in one shell on a throw-away
// host, in a folder that holds docs/examples. The line that opens a block says
// what is done with it:
//
//	console            each "$ " line is run, and must print what follows it
//	console exit=2,1   the same, and those that fail must give these statuses
//	sh                 it is run, and every command must succeed
//	yaml file=NAME     it is saved, in any language; append=NAME adds to a file
//	yaml               it is a manifest, and must pass "datum validate"
//
// In shown output, "..." stands for any text, and alone on a line for any
// lines. testdata/PAGE.sh runs first, and prepares what the page takes as given.
// Any other block fails, unless it is listed with the test that covers it.
//
// The code's imports are checked against the table in docs/architecture.md.
//
// "make golden" rewrites generated pages, and output that no longer matches.
package manual
