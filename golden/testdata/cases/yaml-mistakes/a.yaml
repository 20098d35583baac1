datum: v1alpha1
type: Group
name: one
desired:
  state: present
  gid: !vault 7
  state: absent
datum: v1alpha1
