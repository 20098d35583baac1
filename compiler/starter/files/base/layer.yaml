# With no match, this layer gives the resources in its folder to every host.
datum: v1alpha1
type: Layer
name: base
