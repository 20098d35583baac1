# METADATA
# description: root absent, locked or expiring
package each["root-account"]

root := input.byRef["User[root]"]

deny contains {"msg": msg, "resource": ref, "field": "state"} if {
	some ref in ["User[root]", "Group[root]"]
	input.byRef[ref].desired.state == "absent"
	msg := "the system cannot work without root; delete the document to stop managing it"
}

deny contains {"msg": msg, "resource": root.ref, "field": "locked"} if {
	root.desired.locked
	msg := "a lock expires root, which also stops its cron jobs and rescue logins; use password: none"
}

deny contains {"msg": msg, "resource": root.ref, "field": "expires"} if {
	root.desired.expires != "never"
	msg := "root must not expire, since that also stops its cron jobs and rescue logins"
}
