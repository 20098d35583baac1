# This folder is the root of a fleet. Every YAML or JSON file below it must be a
# manifest, apart from those in hidden folders, in policy/ and under exclude.
datum: v1alpha1
type: Fleet
name: main
exclude:
  - .*.yaml
  - .*.yml
  - .*.json
