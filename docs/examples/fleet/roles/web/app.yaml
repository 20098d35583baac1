datum: v1alpha1
type: User
name: app
desired:
  state: present
  system: true
  home: /srv/app
  shell: /usr/sbin/nologin
---
datum: v1alpha1
type: Directory
name: app
desired: {path: /srv/app, owner: app, group: web, mode: "2775"}
