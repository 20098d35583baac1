# METADATA
# description: an absent User whose key is still declared for another account, or whose sudo rule is still declared
package host["removal-keeps-access"]

leavers := {user.name: user | some user in input.byType.User; user.desired.state == "absent"}

leaver_keys := {fingerprint: names |
	some leaver in leavers
	fingerprint := leaver.sshKeys[_].fingerprint
	names := {name | leavers[name].sshKeys[_].fingerprint = fingerprint}
}

warn contains {"msg": msg, "resource": user.ref, "field": field} if {
	count(leaver_keys) > 0
	some user in input.byType.User
	some i, key in user.sshKeys
	some name in leaver_keys[key.fingerprint]
	user.desired.state == "present"
	msg := sprintf("this key belongs to %s, who is absent but can still log in here with it", [name])
	field := concat(".", ["authorizedKeys", user.desired.authorizedKeys[i]])
}

warn contains {"msg": msg, "resource": file.ref, "field": "content"} if {
	count(leavers) > 0
	some file in input.byType.File
	startswith(file.desired.path, "/etc/sudoers")
	file.desired.state == "present"

	# The users of a rule or an alias: the list that starts its line.
	some match in regex.find_all_string_submatch_n(`(?m)^[ \t]*(?:User_Alias\s+\w+\s*=\s*)?([\w.$-]+(?:[ \t]*,[ \t]*[%\w.$-]+)*)`, file.desired.content, -1)
	some name in regex.split(`[ \t]*,[ \t]*`, match[1])
	leavers[name]
	msg := sprintf("it still names %s, who is absent; a later account of that name would get the rule", [name])
}
