# Runs the rules on the documents of "conftest test --combine".
package main

resources := [resource |
	some file in input
	document := file.contents
	resource := {
		"type": document.type,
		"name": document.name,
		"ref": concat("", [document.type, "[", document.name, "]"]),
		"desired": document.desired,
	}
]

manifest := {
	"byRef": {resource.ref: resource | some resource in resources},
	"byType": {type: [resource | some resource in resources; resource.type == type] |
		some type in ["User", "Group", "File", "Directory", "Symlink"]
	},
}

deny contains result if {
	results := [data.site.deny, {r | some r in data.each[_].deny}, {r | some r in data.host[_].deny}] with input as manifest
	some result in results[_]
}

warn contains result if {
	results := [{r | some r in data.host[_].warn}, {r | some r in data.fleet[_].warn}] with input as manifest
	some result in results[_]
}
