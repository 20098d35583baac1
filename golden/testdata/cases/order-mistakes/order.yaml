datum: v1alpha1
type: User
name: a
requires:
  - User[b]
  - Group[deplyo]
desired: {state: present, groups: [old]}
---
datum: v1alpha1
type: User
name: b
requires: ["User[a]"]
desired: {state: present}
---
datum: v1alpha1
type: Group
name: deploy
requires: ["Group[deploy]"]
desired: {state: present}
---
datum: v1alpha1
type: Group
name: old
desired: {state: absent}
---
datum: v1alpha1
type: Group
name: old
desired: {state: absent}
