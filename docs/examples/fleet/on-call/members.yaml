# This sets no state, so it reaches only the hosts that a team gives these people.
datum: v1alpha1
type: User
name: alice
desired: {memberOf: {on-call: true}}
---
datum: v1alpha1
type: User
name: dave
desired: {memberOf: {on-call: true}}
