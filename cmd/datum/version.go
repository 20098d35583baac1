package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// version is set by the Makefile. A plain "go build" has only what Go records.
var version string

type versionCommand struct{}

func (versionCommand) Run(s *session) error {
	shown := version
	if build, ok := debug.ReadBuildInfo(); ok && shown == "" {
		shown = build.Main.Version
	}
	return s.print(fmt.Appendf(nil, "datum %s (%s, %s/%s)\n", shown, runtime.Version(), runtime.GOOS, runtime.GOARCH))
}
