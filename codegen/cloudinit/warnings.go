package cloudinit

import (
	"fmt"
	"strings"

	"datum/schema"
)

// defaultUserID is what cloud-init's default user gets, before the script runs.
const defaultUserID = 1000

// Warnings lists what is likely to fail on a new instance.
func Warnings(manifest *schema.Manifest) (warnings []string) {
	for _, resource := range manifest.Resources() {
		if field, id := declaredID(resource.Desired); id != nil && *id == defaultUserID && !resource.Relations.Absent {
			warnings = append(warnings, fmt.Sprintf(
				"%s has %s %d, which the image's default user normally holds; choose another", resource.Ref, field, *id))
		}
	}
	if secrets := manifest.Secrets(); len(secrets) > 0 {
		warnings = append(warnings, "user-data carries no secrets, so the image or an earlier runcmd must put these in /etc/datum/secrets: "+
			strings.Join(secrets, ", "))
	}
	return warnings
}

func declaredID(desired schema.Desired) (field string, id *int64) {
	switch account := desired.(type) {
	case *schema.User:
		return "uid", account.UID
	case *schema.Group:
		return "gid", account.GID
	}
	return "", nil
}
