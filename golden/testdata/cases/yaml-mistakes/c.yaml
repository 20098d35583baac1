datum: v1alpha1
type: Group
name: three
requires: [Group[one]]
