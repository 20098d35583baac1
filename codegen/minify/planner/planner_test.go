package planner_test

import (
	"strings"
	"testing"

	"datum/codegen/awk"
	"datum/codegen/minify/planner"
)

// selecting is how the real planner sees its manifest, in short.
const selecting = `
function select_resource(r) { type = $r; declared[$1] = $2 }
function prepare_all() { select_resource(NR); select_resource(NF) }
function has(field) { return (field in declared) }
function want(field) { return (field in declared) ? declared[field] : "" }
`

func facts() planner.Facts {
	users, groups := &planner.Fields{}, &planner.Fields{}
	users.Add(map[string]string{"state": "present", "uid": "1", "shell": "/bin/sh"})
	users.Add(map[string]string{"state": "present", "uid": "2"})
	groups.Add(map[string]string{"state": "absent"})
	return planner.Facts{
		Inputs: []string{"mode", "json"},
		Fixed:  map[string]*awk.Node{"mode": awk.New(awk.String, "apply")},
		Types:  map[string]*planner.Fields{"User": users, "Group": groups},
	}
}

// Each program may print KEPT, and cannot print GONE.
func TestOnlyWhatCannotRunIsDropped(t *testing.T) {
	for name, source := range map[string]string{
		"a fixed input":                     `function main() { if (mode == "plan") print "GONE"; if (json) print "KEPT" }`,
		"a type with no entry":              `function main() { if (type == "File") print "GONE"; if (type == "User") print "KEPT" }`,
		"a field of no entry":               `function main() { if (has("home")) print "GONE"; if (has("shell")) print "KEPT" }`,
		"a field of every user":             `function main() { if (type == "User") user() } function user() { if (!has("uid")) print "GONE"; if (!has("shell")) print "KEPT" }`,
		"a value by type":                   `function main() { if (type == "User") { if (want("state") == "absent") print "GONE" } else if (want("state") == "absent") print "KEPT" }`,
		"another selection":                 `function main() { if (type == "User") { other(); if (!has("uid")) print "KEPT" } } function other() { select_resource(2) }`,
		"a restored selection":              `function main() { if (type == "User") { prepare_all(); print has("uid") ? "KEPT" : "GONE" } }`,
		"a flag that dead code sets":        `function main() { if (has("home")) a = 1; if (json) b = 1; if (a) print "GONE"; if (b) print "KEPT" }`,
		"an array that stays empty":         `function main() { if (has("home")) a[1] = 1; fill(b); if (NR in a) print "GONE"; if (NR in b) print "KEPT" } function fill(set) { set[1] = 1 }`,
		"a loop over nothing":               `function main(i) { for (i = 1; i <= count; i++) print "GONE"; for (i = 0; i <= count; i++) print "KEPT" }`,
		"an unread variable":                `function main() { a = "GONE"; b["GONE"]++; c = system("KEPT") }`,
		"a variable that only feeds itself": `function main() { a = a "GONE"; b = b "KEPT"; print b }`,
		"a last write":                      `function main(a) { a = $0 "KEPT"; print a; if (json) a = $0 "GONE" }`,
		"an unread parameter":               `function main() { f("GONE", NR); f("GONE", NF) } function f(a, b) { print b "KEPT" }`,
		"a search for a field":              `function main() { entries[1] = $0; if (match($0, /\037home=/)) print "GONE"; if (match(entries[1], /\037uid=/)) print "KEPT" }`,
	} {
		t.Run(name, func(t *testing.T) {
			got, err := planner.Minify(selecting+source+"BEGIN { select_resource(1); main() }", facts())
			if err != nil || strings.Contains(got, "GONE") || !strings.Contains(got, "KEPT") {
				t.Errorf("%v\n%s", err, got)
			}
		})
	}
}

func TestFunctionsAreInlinedAndNamesShortened(t *testing.T) {
	const source = `
function main(   line) {
	if (json) return
	line = doubled($0)
	show(line)
}
function doubled(text) { return text text }
function show(text,   i) {
	if (text == "") return
	for (i = 0; i < NF; i++) print text
}
BEGIN { main() }`
	const want = `BEGIN{A()}function A(e,t,a){if(!json){a=$0;e=a a;if(e!="")for(t=0;t<NF;t++)print e}}`
	if got, err := planner.Minify(source, facts()); got != want {
		t.Errorf("%v\nwant %s\n got %s", err, want, got)
	}
}

func TestTextOfTheManifestStaysOutOfTheCode(t *testing.T) {
	fields := &planner.Fields{}
	fields.Add(map[string]string{"comment": "$(reboot)"})
	source := selecting + `BEGIN { select_resource(1); if (type == "User") print want("comment") }`
	got, err := planner.Minify(source, planner.Facts{Types: map[string]*planner.Fields{"User": fields}})
	if err != nil || strings.Contains(got, "reboot") {
		t.Errorf("%v\n%s", err, got)
	}
}

func TestWhatWouldMisleadThePassesIsAnError(t *testing.T) {
	for source, want := range map[string]string{
		`BEGIN { missing() }`:                      "missing",
		`BEGIN { has(1, 2) }`:                      "fewer arguments",
		`function has() {} BEGIN {}`:               "twice",
		`BEGIN { declared["uid"] = 1 }`:            "only select_resource",
		`BEGIN { want(declared) }`:                 "only select_resource",
		`BEGIN { type = "File" }`:                  "only select_resource",
		`BEGIN { entries[1] = 1; entries[2] = 1 }`: "as it was read",
		`BEGIN { mode = "plan" }`:                  "fixed",
		``:                                         "BEGIN",
	} {
		if _, err := planner.Minify(selecting+source, facts()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want an error with %q, got %v", source, want, err)
		}
	}
}
