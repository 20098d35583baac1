package each["ignored-sudoers_test"]

import data.each["ignored-sudoers"] as rule
import data.fixture

test_names_that_sudo_skips if {
	found := rule.deny with input as fixture.manifest([
		fixture.file("/etc/sudoers.d/a.b", {}),
		fixture.file("/etc/sudoers.d/ops~", {}),
		fixture.file("/etc/sudoers.d/10-ops", {}),
		fixture.file("/etc/sudoers.d/old.conf", {"state": "absent"}),
	])
	{result.resource | some result in found} == {"File[/etc/sudoers.d/a.b]", "File[/etc/sudoers.d/ops~]"}
}
