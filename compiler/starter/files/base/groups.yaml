datum: v1alpha1
type: Group
name: ops
desired:
  state: present
  gid: 3001
