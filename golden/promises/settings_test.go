package promises

import (
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

func TestSettingsAreReadAsUseraddReadsThem(t *testing.T) {
	testhost.EachForm(t, readsSettings)
}

func readsSettings(t *testing.T, form testhost.Form) {
	script := form(scenario.Compile(t, declare.User("alice", "createHome: true"), nil), t)
	for _, lowest := range []string{`"5000"`, "011610", "0x13A8"} {
		h := testhost.New(t, everyShell[0])
		h.Sh(`printf 'UID_MIN 2000\nUID_MIN %s\n' '` + lowest + `' >>/etc/login.defs; printf 'HOME=/opt\nHOME=/srv\n' >>/etc/default/useradd`)
		want := h.Sh("useradd alice; getent passwd alice | cut -d: -f3,6; userdel alice")
		check.Converges(t, h, script)
		if got := h.Sh("stat -c %u:%n ~alice"); got != want {
			t.Errorf("with UID_MIN %s, uid and home are %q, and by useradd %q", lowest, got, want)
		}
	}
}
