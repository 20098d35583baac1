{datum: v1alpha1, type: Package, name: nginx-, desired: {state: present, version: latest, source: nginx.tar}}
---
{datum: v1alpha1, type: Repository, name: bare, desired: {url: example.org}}
---
{datum: v1alpha1, type: Service, name: web, desired: {state: present, restartOn: ["File[site]"]}}
---
{datum: v1alpha1, type: Service, name: web.service, reloadOn: ["File[sight]"], desired: {state: running, enabled: yes}}
---
{datum: v1alpha1, type: Sysctl, name: net.ipv4.ip_forward, desired: {value: 1}}
---
{datum: v1alpha1, type: Sysctl, name: net/ipv4/ip_forward, desired: {}}
---
{datum: v1alpha1, type: File, name: site, desired: {path: /etc/apt/sources.list.d/bare.sources}}
---
datum: v1alpha1
type: Service
name: data@1.mount
desired:
  state: running
  enabled: true
