datum: v1alpha1
type: Host
name: web-staging
labels: {role: web, environment: staging}
---
datum: v1alpha1
type: Host
name: db-staging
labels: {role: db, environment: staging}
