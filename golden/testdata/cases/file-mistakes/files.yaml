{datum: v1alpha1, type: File, name: decimal, desired: {path: /etc/a, mode: 644}}
---
{datum: v1alpha1, type: File, name: twice, desired: {path: /etc/a/, owner: "1234"}}
---
{datum: v1alpha1, type: File, name: inside-a-file, desired: {path: /etc/a/b, source: ../files/blob.bin}}
---
{datum: v1alpha1, type: File, name: ours, desired: {path: /etc/datum/secrets/x, source: missing.txt}}
---
{datum: v1alpha1, type: File, name: both, desired: {path: /etc/b, secretRef: b, content: hunter2}}
---
{datum: v1alpha1, type: Directory, name: gone, desired: {path: /srv/gone, state: absent}}
---
{datum: v1alpha1, type: Symlink, name: orphan, desired: {path: /srv/gone/deep/link}}
---
{datum: v1alpha1, type: File, name: rule, desired: {path: /etc/sudoers.d/ops.conf, mode: "4755", content: x}}
---
{datum: v1alpha1, type: File, name: keys, desired: {path: /home/amy/.ssh/authorized_keys}}
---
datum: v1alpha1
type: User
name: amy
desired:
  state: present
  authorizedKeys:
    - ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 cut-short
    - ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAAAgQC+Cpymsn2ipR7uNiINpDQfxiC6TBXtvgqzaAjA389bo6qbm/vooYPVXY11qVvYz5gQJQdc3WFCgkIXcqmKPqhCQhmNl7Q6uhTuLA5knu8HxxLzRlxDyRkMgUv8Pr3Xjcdvt0d4ggpMAGnq6NqOhW9z/my+NSOL2E4TtLjbHZvm/w== old
---
datum: v1alpha1
type: File
name: pasted-key
desired:
  path: /etc/pasted.key
  sensitive: true
  content: |
    -----BEGIN OPENSSH PRIVATE KEY-----
