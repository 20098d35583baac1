datum: v1alpha1
type: User
name: carol
desired:
  shell: /bin/sh
