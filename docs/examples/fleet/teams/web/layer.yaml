datum: v1alpha1
type: Layer
name: team-web
precedence: 20
match:
  labels: {role: web}
