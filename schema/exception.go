package schema

// Exception waives one rule for one resource.
type Exception struct {
	Rule     string `json:"rule"`
	Resource Ref    `json:"resource"`
	// Hosts is nil for every host.
	Hosts  []string `json:"hosts"`
	Reason string   `json:"reason"`
	Until  string   `json:"until"`
	Pos    Pos      `json:"-"`
}

// ReadExceptions checks a list of exceptions, and returns those with no mistake.
func ReadExceptions(list *Node) (exceptions []Exception, _ []Finding) {
	var c checker
	listShape := shapeOf("Exceptions")
	for _, item := range c.value(Field{Key: "the exceptions file", Pos: list.Pos, Value: list}, listShape).Items {
		if item.Kind == Map {
			c.requireFields(item, listShape.item, item.Pos, "")
		}
		if !item.Broken() {
			exception := Exception{Pos: item.Pos}
			Decode(item, &exception)
			exceptions = append(exceptions, exception)
		}
	}
	return exceptions, c.findings
}
