# The roster. Everyone is absent until a team says otherwise, so whoever leaves
# a team is removed from its hosts. Keep a leaver's entry: it reserves the uid.
datum: v1alpha1
type: User
name: alice
desired:
  state: absent
  uid: 2001
  groups: []
  shell: /bin/bash
  createHome: true
  # Put her public keys here, as in {laptop: ssh-ed25519 AAAA...}.
  authorizedKeys: {}
