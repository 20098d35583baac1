datum: v1alpha1
type: User
name: deploy
desired:
  state: presnt
  shel: /bin/bash
  uid: 01750
  groups:
  home: home/deploy
  comment: "Deploy: the bot"
  locked: maybe
  expires: 2027-02-31
  password: hunter2
  requires: ["Group[deploy]"]
---
datum: v1alpha2
type: User
name: 9lives
desired:
  stat: present
  uid: 65535
  groups: docker
  memberOf: {"bad name": true, sudo: 1}
  comment: "right\u202eleft"
  passwordRef: $6$salt$0123456789abcdefghijklmnopqrstuvwxyz
---
datum: v1alpha1
type: User
name: both
shell: /bin/sh
desired:
  password: none
  passwordRef: both
  groups: [ok, [nested], "no good"]
---
datum: v1alpha1
type: Group
name: deploy
desired:
  state: present
  gid: 4294967295
  members: [deploy]
---
datum: v1alpha1
type: Usr
name: typo
---
type: Group
desired: {state: present}
