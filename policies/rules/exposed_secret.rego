# METADATA
# description: a sensitive file that others may read
package each["exposed-secret"]

deny contains {"msg": msg, "resource": file.ref, "field": "mode"} if {
	some file in input.byType.File
	file.desired.sensitive
	file.desired.state == "present"
	regex.match(`[4-7]$`, file.desired.mode)
	msg := sprintf("the file is sensitive, but mode %s lets every user read it; use 0600 or 0640", [file.desired.mode])
}
