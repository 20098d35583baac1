package main

import "datum/codegen"

type runtimeCommand struct{}

func (runtimeCommand) Run(s *session) error { return s.print(codegen.Runtime()) }
