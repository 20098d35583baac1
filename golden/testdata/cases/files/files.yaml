datum: v1alpha1
type: User
name: zoe
desired:
  state: present
  createHome: true
  authorizedKeys:
    laptop: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIE8nE1Z8iw24xeowoTaZ2lIISqDN0e9XLVgmHtzXOK1c zoe@laptop
---
datum: v1alpha1
type: File
name: profile
desired:
  path: /home/zoe/.profile
  owner: zoe
  content: |
    # Zoë's profile
    printf '%s\n' "$HOME"
---
datum: v1alpha1
type: Directory
name: app
desired: {path: /etc/app, group: zoe, mode: 0750, reclaim: ["*.conf"]}
---
datum: v1alpha1
type: File
name: app-config
desired: {path: /etc/app/app.conf, template: app.conf.tmpl}
---
datum: v1alpha1
type: File
name: app-blob
desired: {path: /etc/app/blob, source: blob.bin, mode: "444"}
---
datum: v1alpha1
type: File
name: app-settings
desired: {path: /etc/app/settings.json, source: settings.json}
---
datum: v1alpha1
type: File
name: app-key
desired: {path: /etc/app/key, secretRef: hash}
---
datum: v1alpha1
type: Symlink
name: current
desired: {path: /etc/app/current.conf, target: app.conf}
---
datum: v1alpha1
type: Directory
name: old
desired: {path: /srv/old, state: absent, recursive: true}
