# METADATA
# description: a DSA key, or an RSA key under 2048 bits
package each["weak-ssh-key"]

deny contains {"msg": msg, "resource": user.ref, "field": field} if {
	some user in input.byType.User
	user.desired.state == "present"
	some i, key in user.sshKeys
	msg := sprintf("the key %s %s; replace it with an ed25519 key", [key.fingerprint, weakness(key)])
	field := concat(".", ["authorizedKeys", user.desired.authorizedKeys[i]])
}

weakness(key) := "is DSA" if startswith(key.type, "ssh-dss")

weakness(key) := sprintf("is RSA with only %d bits", [key.bits]) if key.bits < 2048
