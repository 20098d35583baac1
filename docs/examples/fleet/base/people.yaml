# The roster. Everyone is absent until a team says otherwise, so whoever leaves
# a team is removed from its hosts. Never delete an entry: it reserves the uid.
datum: v1alpha1
type: User
name: alice
desired:
  state: absent
  uid: 2001
  groups: [staff]
  shell: /bin/bash
  createHome: true
  authorizedKeys:
    laptop: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIKkJ2BJvojAUumLXZjnQrGpIpNjp7NCv2eix1eFbFHRC alice@laptop
---
datum: v1alpha1
type: User
name: bob
desired:
  state: absent
  uid: 2002
  groups: [staff]
  shell: /bin/bash
  createHome: true
  authorizedKeys:
    laptop: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIMF3z6vBampe9v5SYBEx3BmfFnqi16CkoHHvnEmzAtgQ bob@laptop
---
datum: v1alpha1
type: User
name: carol
desired:
  state: absent
  uid: 2003
  groups: [staff]
  shell: /bin/bash
  createHome: true
  authorizedKeys:
    laptop: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIMzhNoXrPf2N4Muj+vcM9fuGAqt2g7uDwO/AKZ+S6GZ0 carol@laptop
---
datum: v1alpha1
type: User
name: dave
desired:
  state: absent
  uid: 2004
  groups: [staff]
  shell: /bin/bash
  createHome: true
  authorizedKeys:
    laptop: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAICDVNX//ddtg+5phJz6djrwuaGwOOdPsHa9uXildY7mk dave@laptop
