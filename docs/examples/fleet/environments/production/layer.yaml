datum: v1alpha1
type: Layer
name: production
precedence: 10
match:
  labels: {environment: production}
