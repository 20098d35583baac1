datum: v1alpha1
type: User
name: toor
desired:
  state: present
  uid: 0
  shel: /bin/sh
---
datum: v1alpha1
type: User
name: root
desired:
  state: present
  locked: true
---
datum: v1alpha1
type: User
name: leaver
desired: {state: absent, uid: 2000}
---
datum: v1alpha1
type: User
name: newcomer
desired: {state: present, uid: 2000}
