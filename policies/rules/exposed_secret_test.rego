package each["exposed-secret_test"]

import data.each["exposed-secret"] as rule
import data.fixture

test_only_the_sensitive_file_that_others_read if {
	found := rule.deny with input as fixture.manifest([
		fixture.file("/open", {"sensitive": true, "mode": "0644"}),
		fixture.file("/group", {"sensitive": true, "mode": "0640"}),
		fixture.file("/default", {"sensitive": true}),
		fixture.file("/plain", {"mode": "0644"}),
	])
	fixture.places(found) == {["File[/open]", "mode"]}
}
