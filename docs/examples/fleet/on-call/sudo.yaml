datum: v1alpha1
type: File
name: on-call-sudo
desired:
  path: /etc/sudoers.d/on-call
  mode: "0440"
  validate: sudoers
  content: |
    %on-call ALL=(ALL) NOPASSWD: ALL
