package host["keys-without-home_test"]

import data.fixture
import data.host["keys-without-home"] as rule

test_only_the_user_whose_home_nothing_makes if {
	found := rule.warn with input as fixture.manifest([
		fixture.user("homeless", {"authorizedKeys": []}),
		fixture.user("created", {"authorizedKeys": [], "createHome": true}),
		fixture.user("elsewhere", {"authorizedKeys": [], "authorizedKeysFile": "/etc/ssh/keys/x"}),
		fixture.user("declared", {"authorizedKeys": []}),
		fixture.resource("Directory", "home", {"path": "/home/declared"}),
		fixture.user("root", {"authorizedKeys": []}),
		fixture.user("keyless", {}),
	])
	fixture.places(found) == {["User[homeless]", "authorizedKeys"]}
}
