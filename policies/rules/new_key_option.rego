# METADATA
# description: a key option that OpenSSH 8.2 does not know
package each["new-key-option"]

warn contains {"msg": msg, "resource": user.ref, "field": field} if {
	some user in input.byType.User
	some i, key in user.sshKeys
	some option in key.options
	user.desired.state == "present"
	some newer in newer_options
	regex.match(newer.pattern, option)
	msg := sprintf("sshd before OpenSSH %s ignores a key with %s; %s", [newer.since, option, newer.advice])
	field := concat(".", ["authorizedKeys", user.desired.authorizedKeys[i]])
}

newer_options := [
	{"pattern": `(?i)^expiry-time=".*(Z|UTC)"$`, "since": "9.1", "advice": "give the host's local time, with no Z or UTC"},
	{"pattern": `(?i)^(no-)?verify-required$`, "since": "8.4", "advice": "add an exception if no host is that old"},
]
