datum: v1alpha1
type: Layer
name: role-db
precedence: 10
match:
  labels: {role: db}
