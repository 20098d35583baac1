package each["new-key-option_test"]

import data.each["new-key-option"] as rule
import data.fixture

with_option(option) := fixture.manifest([object.union(
	fixture.user("a", {"authorizedKeys": ["line"]}),
	{"sshKeys": [{"options": ["restrict", option]}]},
)])

test_newer_options if {
	every option in [`expiry-time="20300101Z"`, `Expiry-Time="203001011200utc"`, "verify-required", "no-verify-required"] {
		fixture.places(rule.warn) == {["User[a]", "authorizedKeys.line"]} with input as with_option(option)
	}
}

test_older_options if {
	every option in [`expiry-time="20300101"`, "no-touch-required", `command="verify-required"`] {
		count(rule.warn) == 0 with input as with_option(option)
	}
}
