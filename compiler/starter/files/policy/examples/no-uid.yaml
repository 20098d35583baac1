datum: v1alpha1
type: User
name: bob
desired:
  state: present
