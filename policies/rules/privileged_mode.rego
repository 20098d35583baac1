# METADATA
# description: a setuid or setgid file, or world-writable without the sticky bit, lacking allowPrivileged
package each["privileged-mode"]

deny contains {"msg": msg, "resource": resource.ref, "field": "mode"} if {
	some type, checks in dangers
	some resource in input.byType[type]
	mode := resource.desired.mode
	some pattern, danger in checks
	regex.match(pattern, mode)
	resource.desired.state == "present"
	not resource.desired.allowPrivileged
	msg := sprintf("mode %s %s; set allowPrivileged: true if that is meant", [mode, danger])
}

# The sticky bit protects nothing on a file.
dangers := {
	"File": {"^[2-7]": "runs the file with its owner's or group's rights", "[2367]$": "lets every user write to it"},
	"Directory": {"^[0246]..[2367]$": "lets every user replace what it holds"},
}
