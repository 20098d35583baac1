package site

deny contains {"msg": msg, "resource": user.ref, "field": "shell"} if {
	some user in input.byType.User
	not user.desired.shell in {"/bin/bash", "/bin/sh", "/usr/sbin/nologin"}
	msg := sprintf("%s is not an approved shell", [user.desired.shell])
}

deny contains {"msg": msg, "resource": user.ref, "field": "groups"} if {
	input.host.labels.environment == "production"
	some user in input.byType.User
	"docker" in user.desired.groups
	msg := "docker membership is root access"
}

deny contains {"msg": msg, "resource": file.ref, "field": "path"} if {
	some file in input.byType.File
	startswith(file.desired.path, "/usr/bin/")
	msg := "programs come from packages"
}
