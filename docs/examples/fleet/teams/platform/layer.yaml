datum: v1alpha1
type: Layer
name: team-platform
precedence: 20
