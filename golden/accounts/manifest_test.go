package accounts

import (
	"fmt"
	"strings"
)

const deployExample = "../../docs/examples/deploy"

// Two well-formed hashes. Some releases of chpasswd refused an "n" in the salt.
const (
	oldHash = "$6$oldsalt$Xq3vT0bLw9YpK2mRf7ZcH5uJd1GsN8aEo4iWx6VyBtCkQ.hMr/lUe0PzSgAjD2nFv9OwI7TbY5cLm3KxRp1Hd."
	newHash = "$6$nnewsaltn$Bm8sE2kQy6WcJ0tVh4LxP9aZr1NfU7dGo3iYw5MbKeTq/uCj.lHv8SzXgRpA6nDf2OyI0FcW4tLk9JxEm7Vs1/"
)

// document writes one resource. Its desired fields are in YAML's flow style.
func document(kind, name, state string, fields ...string) string {
	desired := strings.Join(append([]string{"state: " + state}, fields...), ", ")
	return fmt.Sprintf("---\ndatum: v1alpha1\ntype: %s\nname: %q\ndesired: {%s}\n", kind, name, desired)
}

func user(name string, fields ...string) string {
	return document("User", name, "present", fields...)
}

func group(name string, fields ...string) string {
	return document("Group", name, "present", fields...)
}

func absentUser(name string, fields ...string) string {
	return document("User", name, "absent", fields...)
}

func absentGroup(name string) string { return document("Group", name, "absent") }

// requires adds an edge to the document before it.
func requires(ref string) string { return fmt.Sprintf("requires: [%q]\n", ref) }
