# The higher precedence wins over the base layer.
datum: v1alpha1
type: Layer
name: team-ops
precedence: 10
match:
  labels:
    role: web
