datum: v1alpha1
type: User
name: zoe
desired:
  comment: Zoë
  state: present
