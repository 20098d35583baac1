package each["weak-ssh-key_test"]

import data.each["weak-ssh-key"] as rule
import data.fixture

with_key(key) := fixture.manifest([object.union(
	fixture.user("alice", {"authorizedKeys": ["line"]}),
	{"sshKeys": [object.union(key, {"fingerprint": "SHA256:x"})]},
)])

test_weak_keys if {
	every key in [{"type": "ssh-dss"}, {"type": "ssh-rsa", "bits": 2047}] {
		found := rule.deny with input as with_key(key)
		fixture.places(found) == {["User[alice]", "authorizedKeys.line"]}
	}
}

test_strong_keys if {
	every key in [{"type": "ssh-ed25519"}, {"type": "ssh-rsa", "bits": 2048}] {
		count(rule.deny) == 0 with input as with_key(key)
	}
}
