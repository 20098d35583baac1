datum: v1alpha1
type: Group
name: builders
desired: {state: present, gid: 4000}
---
datum: v1alpha1
type: Group
name: retired
desired: {state: absent}
---
datum: v1alpha1
type: User
name: zoe
desired:
  state: present
  uid: 4343
  groups: [users]
  memberOf: {builders: yes}
  home: /home/zoe/
  shell: /bin/sh
  comment: Zoë O'Neil $(id) \n
  passwordRef: hash
  expires: 2040-06-30
---
datum: v1alpha1
type: User
name: backup.job
desired: {state: present, system: true, password: none, locked: true, memberOf: {users: no}}
---
datum: v1alpha1
type: User
name: leaver
desired: {state: absent, uid: 4344, shell: /bin/sh}
