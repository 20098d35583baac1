# Each Host gets a script. Layers choose hosts by their labels.
datum: v1alpha1
type: Host
name: web-1
labels:
  environment: production
  role: web
