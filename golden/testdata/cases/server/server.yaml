datum: v1alpha1
type: Repository
name: mirror
desired: {url: "file:/srv/packages", suite: ./, unsigned: true, enabled: false}
---
datum: v1alpha1
type: Package
name: no-such-package
desired: {state: absent}
---
datum: v1alpha1
type: Sysctl
name: net.ipv4.ip_forward
desired: {value: 1}
---
datum: v1alpha1
type: Service
name: no-such-unit
restartOn:
  - Sysctl[net.ipv4.ip_forward]
desired: {state: stopped, enabled: false}
