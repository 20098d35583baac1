package fixed_uid_test

import data.fixed_uid

test_a_person_needs_a_uid if {
	example := datum.manifest("examples/no-uid.yaml")
	count(fixed_uid.deny) == 1 with input as example
}

test_a_uid_satisfies_it if {
	example := datum.manifest("examples/with-uid.yaml")
	count(fixed_uid.deny) == 0 with input as example
}
