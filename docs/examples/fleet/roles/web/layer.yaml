datum: v1alpha1
type: Layer
name: role-web
precedence: 10
match:
  labels: {role: web}
