# METADATA
# description: a person with no uid
package fixed_uid

deny contains {"msg": msg, "resource": user.ref} if {
	some user in input.byType.User
	user.desired.state == "present"
	not user.desired.system
	not user.desired.uid
	user.name != "root"
	msg := "give each person a uid in the roster, so that it is the same on every host"
}
