datum: v1alpha1
type: Layer
name: team-data
precedence: 20
match:
  labels: {role: db}
