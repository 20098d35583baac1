package accounts

import (
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

// The state folder as commit bee98d1 leaves it, once it has locked alice, removed bob,
// overwritten a file, and been killed while it built another.
const releasedState = `useradd -u 4000 -e 1 -p '!*' alice; groupadd -g 4100 bob; echo new >/srv/motd
	mkdir -m 700 /var/lib/datum /srv/.datum-0a1b2c3d; touch /srv/.datum-0a1b2c3d/half; cd /var/lib/datum
	mkdir -p originals/srv; echo old >originals/srv/motd; echo /srv/.datum-0a1b2c3d >stage
	echo 'passwd bob 4100' >ids; echo 21915 >expiry-of.alice
	echo 'sha256:15d4981afa40b7c1632bcc467e45a29847590cf08babec3568484de41aa5468d 5 -' >applied`

func TestAHostOfTheReleasedVersionCarriesOn(t *testing.T) {
	manifest := declare.User("alice", "locked: false") + declare.User("bob") + declare.File("/srv/motd", "content: newer")
	scenario.WithEitherScript(t, manifest, func(t *testing.T, h *testhost.Host, script testhost.Script) {
		h.Sh(releasedState)
		check.Contains(t, h.Script(script).Stderr, "but 5 has been applied here")
		check.Exit(t, h.Script(script, "--force"), check.ExitConverged)
		const look = `id -u bob; getent shadow alice | cut -d: -f8; cd /var/lib/datum; cat originals/srv/motd; cut -d' ' -f2 applied; echo /srv/.datum-*`
		check.Contains(t, h.Sh(look), "4100\n21915\nold\n5\n/srv/.datum-*")
	})
}
