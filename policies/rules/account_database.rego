# METADATA
# description: a File or Symlink that rewrites or removes passwd, group, shadow or gshadow
package each["account-database"]

deny contains {"msg": msg, "resource": resource.ref, "field": "path"} if {
	some type in ["File", "Symlink"]
	some resource in input.byType[type]
	resource.desired.path in {"/etc/passwd", "/etc/group", "/etc/shadow", "/etc/gshadow"}
	replaces(resource.desired)
	msg := sprintf("this would replace %s and every account in it; declare Users and Groups", [resource.desired.path])
}

replaces(desired) if desired.state == "absent"

replaces(desired) if {
	some field in ["sha256", "secretRef", "target"]
	desired[field]
}
