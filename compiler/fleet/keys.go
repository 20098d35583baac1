package fleet

import (
	"datum/compiler/load"
	"datum/schema"
)

// keysByUser gathers the key lines of every document, also those that are
// overridden or for other hosts: they still say whose a key is.
func keysByUser(tree *load.Tree) map[schema.Ref][]string {
	keys := map[schema.Ref][]string{}
	for _, document := range tree.Documents {
		document.Get("desired", "authorizedKeys").Any(func(node *schema.Node) bool {
			if node.Kind == schema.Scalar {
				keys[document.Ref()] = append(keys[document.Ref()], node.Text)
			}
			return false
		})
	}
	return keys
}
