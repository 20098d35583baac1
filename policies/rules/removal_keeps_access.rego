# METADATA
# description: an absent, locked or expiring User whose key is still declared for another account, or an absent one whose sudo rule is
package host["removal-keeps-access"]

key_owners[fingerprint] contains i if fingerprint := input.byType.User[i].access.ownKeys[_]

warn contains {"msg": still_works(leaver), "resource": user.ref, "field": field} if {
	count(key_owners) > 0
	some user in input.byType.User
	user.desired.state == "present"
	some i, key in user.sshKeys
	some owner in key_owners[key.fingerprint]
	leaver := input.byType.User[owner]
	not ends_with(user, leaver)
	field := concat(".", ["authorizedKeys", user.desired.authorizedKeys[i]])
}

warn contains {"msg": msg, "resource": file.ref, "field": "content"} if {
	count(key_owners) > 0
	some file in input.byType.File
	some fingerprint in file.access.listedKeys
	some owner in key_owners[fingerprint]
	leaver := input.byType.User[owner]
	msg := sprintf("it lists a key of %s, who %s but can still log in with it", [leaver.name, fate(leaver.desired)])
}

warn contains {"msg": msg, "resource": file.ref, "field": "content"} if {
	count(absent_by_sudo_name) > 0
	some file in input.byType.File
	some sudo_name in file.access.sudoNames
	some name in absent_by_sudo_name[sudo_name]
	msg := sprintf("it still names %s, who is absent; a later account of that %s would get the rule", [name, named_by(sudo_name)])
}

absent contains {"name": user.name, "uid": object.get(user.desired, "uid", null)} if {
	some user in input.byType.User
	user.desired.state == "absent"
}

absent_by_sudo_name[lower(user.name)] contains user.name if some user in absent

absent_by_sudo_name[sprintf("#%v", [user.uid])] contains user.name if some user in absent

named_by(sudo_name) := "uid" if startswith(sudo_name, "#")

else := "name"

still_works(leaver) := sprintf("this key belongs to %s, who %s but can still log in here with it", [leaver.name, fate(leaver.desired)])

fate(desired) := "is absent" if desired.state == "absent"

else := "is locked" if desired.locked

else := sprintf("expires on %s", [desired.expires])

# An account that is shut no later than the leaver's own is no way in.
ends_with(user, _) if user.desired.locked

ends_with(user, leaver) if {
	leaver.desired.state == "present"
	not leaver.desired.locked
	user.desired.expires != "never"
	user.desired.expires <= leaver.desired.expires
}
