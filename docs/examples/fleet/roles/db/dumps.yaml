datum: v1alpha1
type: Directory
name: dumps
desired: {path: /var/backups/dumps, group: data, mode: "0750"}
