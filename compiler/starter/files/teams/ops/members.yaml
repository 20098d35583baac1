datum: v1alpha1
type: User
name: alice
desired:
  state: present
  memberOf:
    ops: true
