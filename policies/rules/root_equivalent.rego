# METADATA
# description: uid 0 or gid 0 under another name than root
package each["root-equivalent"]

id_fields := {"User": "uid", "Group": "gid"}

deny contains {"msg": msg, "resource": account.ref, "field": field} if {
	some type, field in id_fields
	some account in input.byType[type]
	account.desired[field] == 0
	account.desired.state == "present"
	account.name != "root"
	msg := sprintf("%s 0 makes this a second root; choose another %s", [field, field])
}
