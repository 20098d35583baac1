package fleets

import (
	"slices"
	"strings"
	"testing"

	"datum/golden/check"
	"datum/golden/testhost"
)

func wantGroups(t *testing.T, h *testhost.Host, user string, want ...string) {
	t.Helper()
	if got := slices.Sorted(strings.FieldsSeq(h.Must("id", "-Gn", user))); !slices.Equal(got, want) {
		t.Errorf("%s is in %q, want %q", user, got, want)
	}
}

func wantPeople(t *testing.T, h *testhost.Host, want ...string) {
	t.Helper()
	passwd := h.ReadFile("/etc/passwd")
	for _, name := range []string{"alice", "bob", "carol", "dave"} {
		if exists := strings.Contains(passwd, "\n"+name+":"); exists != slices.Contains(want, name) {
			t.Errorf("%s exists: %v; want just %q", name, exists, want)
		}
	}
}

func TestTeamAndOnCallEachAddAGroup(t *testing.T) {
	t.Parallel()
	script := copyOfExample(t).script("web-1")
	testhost.DebianMatrix(t, func(t *testing.T, h *testhost.Host) {
		h.Sh("useradd --uid 2001 --create-home --groups adm alice")
		check.Converges(t, h, script)
		wantPeople(t, h, "alice", "bob", "dave")
		wantGroups(t, h, "alice", "alice", "on-call", "staff", "web")
		wantGroups(t, h, "bob", "bob", "staff", "web")
		check.Contains(t, h.ReadFile("/etc/motd"), "web-1: a web host in production,")
		check.Settled(t, h, script, check.ExitConverged)
	})
}

func TestMovingBetweenTeams(t *testing.T) {
	t.Parallel()
	fleet := copyOfExample(t)
	webBefore, dbBefore := fleet.script("web-staging", "--serial", "1"), fleet.script("db-staging", "--serial", "1")
	bob := "---\ndatum: v1alpha1\ntype: User\nname: bob\ndesired: {state: present, memberOf: {web: true}}\n"
	fleet.replace("teams/web/members.yaml", bob, "")
	fleet.write("teams/data/bob.yaml", strings.Replace(bob, "web", "data", 1))
	webAfter, dbAfter := fleet.script("web-staging", "--serial", "2"), fleet.script("db-staging", "--serial", "2")

	testhost.Matrix(t, func(t *testing.T, web *testhost.Host) {
		db := testhost.New(t, web.Platform)
		db.Sh("mkdir -p /var/backups")
		check.Converges(t, web, webBefore)
		check.Converges(t, db, dbBefore)
		wantPeople(t, web, "alice", "bob", "dave")
		wantPeople(t, db, "carol", "dave")

		check.Converges(t, web, webAfter)
		check.Converges(t, db, dbAfter)
		wantPeople(t, web, "alice", "dave")
		wantPeople(t, db, "bob", "carol", "dave")
		wantGroups(t, db, "bob", "bob", "data", "staff")

		check.Exit(t, web.Script(webBefore), check.ExitFailed)
		wantPeople(t, web, "alice", "dave")
	})
}

func TestTemplateGetsLabelsAtCompileTimeAndSecretsOnTheHost(t *testing.T) {
	t.Parallel()
	fleet := copyOfExample(t)
	fleet.write("base/motd.tmpl", "{{ host }} {{ labels.note }} {{ secrets.token }} {{ .Other }}\n")
	fleet.write("hosts/production.yaml", "")
	fleet.write("hosts/staging.yaml", `{datum: v1alpha1, type: Host, name: h, labels: {note: "{{ secrets.token }}"}}`)
	script := fleet.script("h")
	testhost.Matrix(t, func(t *testing.T, h *testhost.Host) {
		h.Remove("/etc/motd")
		h.WriteSecret("token", "{{ host }}!")
		check.Converges(t, h, script)
		if got, want := h.ReadFile("/etc/motd"), "h {{ secrets.token }} {{ host }}! {{ .Other }}\n"; got != want {
			t.Errorf("the file holds %q, want %q", got, want)
		}
	})
}
