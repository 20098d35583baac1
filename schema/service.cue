package schema

import "strings"

// A systemd unit.
#Service: {
	#Resource
	type!: "Service"

	// The unit. `.service` is added unless the name ends in a kind of unit.
	name!: string & =~"^[A-Za-z0-9_][A-Za-z0-9_.:@\\\\-]*$" & !~"@([.][a-z]+)?$" & !~"@.*[.](mount|automount|swap|slice)$" & strings.MaxRunes(200) @want("a unit name such as nginx, backup.timer or getty@tty1")

	// Resources whose change restarts the running unit. They run first.
	restartOn?: #References

	// Resources whose change reloads the running unit. They run first.
	reloadOn?: #References

	desired!: {
		// Whether it runs now.
		state!: "running" | "stopped"

		// Whether it starts at boot.
		enabled!: #Bool
	}
}
