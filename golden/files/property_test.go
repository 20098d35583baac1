package files

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/testhost"
)

func init() { check.RepeatableProperties(15) }

// Few places and values, so that host and manifest often meet on the same ones.
var places = []string{"/srv/a", "/srv/b", "/srv/team/c", "/srv/via/d", "/home/alice/e"}

func pick(t *rapid.T, label string, values ...string) string {
	return rapid.SampledFrom(values).Draw(t, label)
}

func drawHost(t *rapid.T) string {
	commands := []string{"alice; mkdir -m 2755 team; chgrp alice team; mkdir real; ln -s real via"}
	for _, place := range places {
		made := pick(t, place, "", "", "echo old >$p", "echo new >$p", "mkdir $p", "mkdir $p; echo old >$p/x.conf", "ln -s /srv/real $p", "ln -s new $p")
		if made != "" && !strings.HasPrefix(made, "ln") {
			made += pick(t, "owner", "", "; chown 4000:4000 $p") + pick(t, "mode", "", "; chmod 750 $p", "; chmod 2755 $p")
		}
		commands = append(commands, "p="+place, made)
	}
	if pick(t, "keys", "", "some") != "" {
		commands = append(commands, authorize("alice"), pick(t, "key mode", "", "chmod 755 /home/alice/.ssh"))
	}
	return strings.Join(commands, "\n")
}

func drawResource(t *rapid.T, place string) string {
	fields := func(choices ...[]string) (all []string) {
		for _, choice := range choices {
			all = append(all, pick(t, "field", append(choice, "")...))
		}
		return slices.DeleteFunc(all, func(field string) bool { return field == "" })
	}
	owners, groups, modes := []string{"owner: alice", "owner: 0"}, []string{"group: alice"}, []string{"mode: 0640", "mode: 0750"}
	replace := []string{"replace: true"}
	switch pick(t, place, "File", "File", "Directory", "Symlink", "no File", "no Directory", "no Symlink", "") {
	case "File":
		return declare.File(place, fields(owners, groups, modes, replace, []string{newContent, "secretRef: token"})...)
	case "Directory":
		return declare.Directory(place, fields(owners, groups, modes, []string{`reclaim: ["*.conf"]`})...)
	case "Symlink":
		return declare.Symlink(place, "new", fields(owners, groups, replace)...)
	case "no File":
		return declare.Absent("File", place, fields(replace)...)
	case "no Directory":
		return declare.Absent("Directory", place, fields([]string{"recursive: true"})...)
	case "no Symlink":
		return declare.Absent("Symlink", place, fields(replace)...)
	}
	return ""
}

func drawManifest(t *rapid.T) string {
	documents := []string{declare.Directory("/srv")}
	for _, name := range []string{"alice", "bob"} {
		if lines := pick(t, name, "", keys(), keys(firstKey), keys(secondKey, firstKey)); lines != "" {
			documents = append(documents, declare.User(name, "createHome: true", lines))
		}
	}
	for _, place := range places {
		documents = append(documents, drawResource(t, place))
	}
	return strings.Join(documents, "")
}

func TestPropertyBothScriptsLeaveTheSameHost(t *testing.T) {
	t.Parallel()
	for offset, p := range testhost.OneOfEachShell() {
		t.Run(p.String(), func(t *testing.T) {
			t.Parallel()
			testhost.New(t, p)
			rapid.Check(t, func(t *rapid.T) {
				// The seed is shared. Using up some draws gives each platform cases of its own.
				rapid.SliceOfN(rapid.Uint64(), offset, offset).Draw(t, "offset")
				commands, manifest := drawHost(t), drawManifest(t)
				t.Log(commands, manifest)
				h, twin := testhost.New(t, p), testhost.New(t, p)
				for _, host := range []*testhost.Host{h, twin} {
					given(host, commands)
					host.WriteSecret("token", secretText)
				}
				script, effect := testhost.Compile(t, manifest), check.WatchEffect(h)
				plan, apply := suite.PlanThenApply(t, h, script)
				check.Prediction(t, plan, apply)
				check.Twin{Script: script, Full: h, Effect: effect(), Exit: apply.Exit, Prepared: twin}.Agrees(t)
			})
		})
	}
}
