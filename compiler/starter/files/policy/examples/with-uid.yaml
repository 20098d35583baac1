datum: v1alpha1
type: User
name: bob
desired:
  state: present
  uid: 2002
