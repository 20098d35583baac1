package main

import (
	"fmt"
	"strings"

	"datum/golden/declare"
	"datum/golden/testhost"
)

// clutter is the workload in which single resources grow: a file of twenty lines
// for each unit of size, a folder with that many strays, and a fifth as many
// trees to delete on a host with that many accounts.
type clutter int

const longFile = "/srv/long"

func (clutter) name() string { return "clutter" }

func (w clutter) sources() tree {
	var manifest, content strings.Builder
	manifest.WriteString(declare.File(longFile, "source: long") + declare.Directory("/srv/drop", `reclaim: ["*"]`))
	for i := range int(w) / 5 {
		manifest.WriteString(declare.Absent("Directory", fmt.Sprint("/srv/tree", i), "recursive: true"))
	}
	for i := range 20 * int(w) {
		fmt.Fprintf(&content, "line %d is \"très\" long\n", i)
	}
	return tree{"clutter.yaml": manifest.String(), "long": content.String()}
}

func (w clutter) seed(h *testhost.Host) {
	newUsers(int(w)).seed(h)
	h.WriteFile(longFile, w.sources()["long"], 0o644)
	h.Must("mkdir", "/srv/drop")
}

func (w clutter) drift(h *testhost.Host) {
	h.WriteFile(longFile, "old\n", 0o644)
	for i := range int(w) {
		h.WriteFile(fmt.Sprint("/srv/drop/stray", i), "", 0o644)
		h.WriteFile(fmt.Sprint("/srv/tree", i/5, "/file", i), "", 0o644)
	}
}

func (w clutter) check(h *testhost.Host) error {
	if left := h.Sh("find /srv -mindepth 1 | sort"); left != "/srv/drop\n"+longFile+"\n" || h.ReadFile(longFile) != w.sources()["long"] {
		return fmt.Errorf("/srv is not as declared:\n%.500s", left)
	}
	return nil
}
