package schema

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"
)

// Manifest is everything that one host should have, in run order.
type Manifest struct {
	Host  Host
	Steps []Step
}

// Host is the machine that a Manifest is for. Without a fleet it has no name.
type Host struct {
	Name   string            `json:"name"`
	Labels map[string]string `json:"labels"`
}

// Step is a resource in its place in the run.
type Step struct {
	*Resource
	// Needs lists the earlier steps whose failure blocks this one.
	Needs []Ref
}

// Digest is the SHA-256 of the canonical form: each resource as one line of
// JSON, sorted by reference.
func (m *Manifest) Digest() string {
	steps := slices.Clone(m.Steps)
	slices.SortFunc(steps, func(a, b Step) int { return strings.Compare(string(a.Ref), string(b.Ref)) })
	hash := sha256.New()
	for _, step := range steps {
		hash.Write(append(must(json.Marshal(step.Resource)), '\n'))
	}
	return "sha256:" + hex.EncodeToString(hash.Sum(nil))
}

// Secrets lists, sorted, the secrets that the host must hold.
func (m *Manifest) Secrets() []string {
	var names []string
	for _, step := range m.Steps {
		if user, ok := step.Desired.(SecretUser); ok {
			names = append(names, user.Secrets()...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
