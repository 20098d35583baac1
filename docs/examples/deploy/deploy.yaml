datum: v1alpha1
type: Group
name: deploy
desired:
  state: present
---
datum: v1alpha1
type: Group
name: docker
desired:
  state: present
  system: true
---
datum: v1alpha1
type: User
name: deploy
requires:
  - Group[deploy]
desired:
  state: present
  primaryGroup: deploy
  groups: [docker]
  home: /home/deploy
  shell: /bin/bash
  comment: Deployment account
