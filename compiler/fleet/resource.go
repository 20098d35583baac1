package fleet

import (
	"slices"
	"strings"

	"datum/schema"
)

// Resource is a resource with its provenance.
type Resource struct {
	*schema.Resource
	// Tree is the document that it was decoded from. Each field keeps its position.
	Tree *schema.Node
	// Parts are the documents that were merged, lowest first.
	Parts []*Part
	// Findings are the mistakes that only merging and substituting show.
	Findings []schema.Finding
	// Broken means that a mistake has kept some field out of the resource.
	Broken bool
}

func (r *Resource) partThatGave(field string) *Part {
	pos := r.Tree.Get("desired").Field(field).Pos
	return r.Parts[slices.IndexFunc(r.Parts, func(part *Part) bool {
		given := part.Get("desired").Field(field)
		return given != nil && given.Pos == pos
	})]
}

// Locate finds the line that sets a field, such as "shell" or, for one item,
// "groups.docker". For a field that is not set it gives the resource's name.
func (r *Resource) Locate(path string) (pos schema.Pos, found bool) {
	key, item, _ := strings.Cut(strings.TrimPrefix(path, "desired."), ".")
	field := r.Tree.Get("desired").Field(key)
	if field == nil {
		field = r.Tree.Field(key)
	}
	if field == nil && key == "content" {
		field = r.attachment()
	}
	if field == nil {
		return r.Tree.Field("name").Pos, false
	}
	if adjusted := r.Tree.Get("desired", schema.TypeNamed(r.Type).AdjustedBy[key]).Field(item); adjusted != nil {
		return adjusted.Pos, true
	}
	if entry := field.Value.Field(item); entry != nil {
		return entry.Pos, !entry.Value.Broken()
	}
	for _, entry := range field.Value.Fields {
		if item != "" && entry.Value.Text == item {
			return entry.Pos, true
		}
	}
	for _, node := range field.Value.Items {
		if node.Kind == schema.Scalar && node.Text == item {
			return node.Pos, true
		}
	}
	return field.Pos, !field.Value.Broken()
}

// attachment is the field that names the file which the content came from.
func (r *Resource) attachment() *schema.Field {
	for name := range schema.TypeNamed(r.Type).Attachments {
		if field := r.Tree.Get("desired").Field(name); field != nil {
			return field
		}
	}
	return nil
}
