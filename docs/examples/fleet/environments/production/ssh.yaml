datum: v1alpha1
type: File
name: no-passwords
desired:
  path: /etc/ssh/sshd_config.d/10-no-passwords.conf
  validate: sshd
  content: |
    PasswordAuthentication no
