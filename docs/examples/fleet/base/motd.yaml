datum: v1alpha1
type: File
name: motd
desired:
  path: /etc/motd
  template: motd.tmpl
