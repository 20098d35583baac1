# Builds the input that the tests of the built-in rules share.
package fixture

resource(type, name, desired) := {
	"type": type,
	"name": name,
	"ref": sprintf("%s[%s]", [type, name]),
	"desired": object.union({"state": "present"}, desired),
}

user(name, desired) := resource("User", name, desired)

group(name, desired) := resource("Group", name, desired)

file(path, desired) := resource("File", path, object.union({"path": path}, desired))

manifest(resources) := {
	"resources": resources,
	"byRef": {item.ref: item | some item in resources},
	"byType": {type: of_type(resources, type) | some type in ["User", "Group", "File", "Directory", "Symlink"]},
}

of_type(resources, type) := [item | some item in resources; item.type == type]

places(results) := {[result.resource, result.field] | some result in results}
