// Package files tests what scripts do to files, folders, links, homes and SSH
// keys. Each test compiles a manifest with the real command, runs the script on
// throw-away hosts, and reads the host or logs in to it to judge the result.
package files
