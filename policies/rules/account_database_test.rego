package each["account-database_test"]

import data.each["account-database"] as rule
import data.fixture

test_only_the_mode_may_be_managed if {
	found := rule.deny with input as fixture.manifest([
		fixture.file("/etc/passwd", {"sha256": "0"}),
		fixture.file("/etc/group", {"state": "absent"}),
		fixture.file("/etc/gshadow", {"secretRef": "x"}),
		fixture.file("/etc/shadow", {"mode": "0640"}),
	])
	{result.resource | some result in found} == {"File[/etc/passwd]", "File[/etc/group]", "File[/etc/gshadow]"}
}
