// Package schema says what a document is. The embedded CUE files own shapes
// and values; the Go files hold the plain values that every stage shares and
// one descriptor per resource type. The packages below it are plumbing for
// every stage, and are here since all import this one.
package schema
