datum: v1alpha1
type: Group
name: two
desired:
	state: present
