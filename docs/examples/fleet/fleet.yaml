datum: v1alpha1
type: Fleet
name: example
