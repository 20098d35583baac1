datum: v1alpha1
type: User
name: dave
desired: {state: present, memberOf: {platform: true}}
