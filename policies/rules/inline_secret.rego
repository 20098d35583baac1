# METADATA
# description: a private key or a password hash in content
package each["inline-secret"]

deny contains {"msg": msg, "resource": file.ref, "field": "content"} if {
	some file in input.byType.File
	content := file.desired.content
	some shape in shapes

	# Searching for the marker first keeps large files fast.
	contains(content, shape.marker)
	regex.match(shape.pattern, content)
	msg := sprintf("the content holds %s, which would be in the repository and the script; use a secret on the host", [shape.name])
}

shapes := [
	{"name": "a private key", "marker": "PRIVATE KEY", "pattern": `-----BEGIN [A-Z0-9 ]*PRIVATE KEY( BLOCK)?-----`},
	{"name": "a password hash", "marker": "$", "pattern": `\$(1|apr1|2[abxy]|5|6|7|y|gy|argon2(i|d|id))\$[^\s:]*[./A-Za-z0-9+]{22}`},
]
