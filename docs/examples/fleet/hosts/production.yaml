datum: v1alpha1
type: Host
name: web-1
labels: {role: web, environment: production}
---
datum: v1alpha1
type: Host
name: web-2
labels: {role: web, environment: production}
---
datum: v1alpha1
type: Host
name: db-1
labels: {role: db, environment: production}
