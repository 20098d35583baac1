package schema

// Choosing by type is faster than a disjunction, and gives clearer errors.
#Any: {
	type!: "User" | "Group" | "File" | "Directory"
	if type == "User" {#User}
	if type == "Group" {#Group}
	if type == "File" {#File}
	if type == "Directory" {#Directory}
}
