datum: v1alpha1
type: User
name: alice
desired: {state: present, memberOf: {web: true}}
---
datum: v1alpha1
type: User
name: bob
desired: {state: present, memberOf: {web: true}}
