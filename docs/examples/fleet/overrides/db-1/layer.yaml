datum: v1alpha1
type: Layer
name: db-1
precedence: 100
match:
  labels: {datum/host: db-1}
