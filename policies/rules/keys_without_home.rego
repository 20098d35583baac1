# METADATA
# description: keys in a home that nothing declares or creates
package host["keys-without-home"]

folders := {folder.desired.path | some folder in input.byType.Directory}

warn contains {"msg": msg, "resource": user.ref, "field": "authorizedKeys"} if {
	some user in input.byType.User
	not user.desired.createHome
	user.desired.authorizedKeys
	not user.desired.authorizedKeysFile
	user.desired.state == "present"
	user.name != "root"
	home := object.get(user.desired, "home", concat("/", ["/home", user.name]))
	not home in folders
	msg := sprintf("the keys need %s, which nothing creates; set createHome: true", [home])
}
