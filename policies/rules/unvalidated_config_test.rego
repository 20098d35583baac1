package each["unvalidated-config_test"]

import data.each["unvalidated-config"] as rule
import data.fixture

test_content_needs_a_choice_of_validator if {
	found := rule.deny with input as fixture.manifest([
		fixture.file("/etc/sudoers.d/ops", {"sha256": "0"}),
		fixture.file("/etc/ssh/sshd_config", {"secretRef": "x"}),
		fixture.file("/etc/sudoers", {"mode": "0440"}),
		fixture.file("/etc/sudoers.d/checked", {"sha256": "0", "validate": "sudoers"}),
		fixture.file("/etc/ssh/sshd_config.d/trusted.conf", {"sha256": "0", "validate": "none"}),
	])
	{result.resource | some result in found} == {"File[/etc/sudoers.d/ops]", "File[/etc/ssh/sshd_config]"}
}
