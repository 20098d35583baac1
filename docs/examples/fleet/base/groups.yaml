datum: v1alpha1
type: Group
name: web
desired: {state: present, gid: 3001}
---
datum: v1alpha1
type: Group
name: data
desired: {state: present, gid: 3002}
---
datum: v1alpha1
type: Group
name: platform
desired: {state: present, gid: 3003}
---
datum: v1alpha1
type: Group
name: on-call
desired: {state: present, gid: 3004}
---
datum: v1alpha1
type: Group
name: staff
desired: {state: present}
