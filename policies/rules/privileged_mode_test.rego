package each["privileged-mode_test"]

import data.each["privileged-mode"] as rule
import data.fixture

fires(type, desired) if {
	found := rule.deny with input as fixture.manifest([fixture.resource(type, "x", desired)])
	count(found) > 0
}

test_privileged_modes if {
	every mode in ["4755", "2755", "0666", "1666"] {
		fires("File", {"mode": mode})
	}
	fires("Directory", {"mode": "0777"})
}

test_ordinary_and_allowed_modes if {
	not fires("File", {"mode": "0755"})
	not fires("File", {"mode": "4755", "allowPrivileged": true})
	not fires("Directory", {"mode": "1777"})
	not fires("Directory", {"mode": "2775"})
}
