datum: v1alpha1
type: Layer
name: on-call
precedence: 30
match:
  labels: {environment: production}
