datum: v1alpha1
type: Layer
name: base
