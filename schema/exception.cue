package schema

// Waives one rule for one resource. policy/exceptions.yaml is a list of these.
#Exception: {
	// The rule's id, as findings show it.
	rule!: #Text & !="" @want("the id of a rule")

	// The resource that it is waived for.
	resource!: #Reference

	// Waive it on these hosts only.
	hosts?: [...#Name]

	// Why, for whoever reviews it.
	reason!: string & =~"\\S" @want("a reason")

	// The last day on which it is waived, in UTC.
	until?: #Date
}

#Exceptions: [...#Exception]
