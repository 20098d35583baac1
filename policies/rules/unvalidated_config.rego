# METADATA
# description: sudoers or sshd_config content with no validate
package each["unvalidated-config"]

deny contains {"msg": msg, "resource": file.ref, "field": "path"} if {
	some file in input.byType.File
	some validator, pattern in {"sudoers": `^/etc/sudoers(\.d/.*)?$`, "sshd": `^/etc/ssh/sshd_config(\.d/.*)?$`}
	regex.match(pattern, file.desired.path)
	file.desired.state == "present"
	some field in ["sha256", "secretRef"]
	file.desired[field]
	not file.desired.validate
	msg := sprintf("a mistake in this file can lock everyone out; add validate: %s", [validator])
}
