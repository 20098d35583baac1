package main

import (
	"fmt"
	"strings"

	"datum/golden/declare"
	"datum/golden/testhost"
)

func serverRows() []row {
	return []row{{"packages/200/processes", processes, serverProcesses(200, 20), []peer{
		{"itself, 2 packages and 2 services", serverProcesses(2, 2), atMost(1)},
	}}}
}

// serverProcesses counts the processes of a run with nothing to do on a booted host.
func serverProcesses(packages, services int) contender {
	return func(s *scope) sampler {
		m := testhost.NewMachine(s, testhost.Platform{System: testhost.TrixieBoot, Shell: testhost.Dash})
		m.WriteFile("/etc/systemd/system/pool@.service", "[Service]\nExecStart=/bin/sleep infinity\n[Install]\nWantedBy=multi-user.target\n", 0o644)
		m.Boot()
		var manifest strings.Builder
		for _, name := range strings.Fields(m.Must("dpkg-query", "-W", "-f", "${Package} "))[:packages] {
			manifest.WriteString(declare.Resource("Package", name, "present"))
		}
		for i := range services {
			manifest.WriteString(declare.Resource("Service", fmt.Sprint("pool@", i), "running", "enabled: true"))
		}
		script := testhost.Compile(s, manifest.String())
		s.expect(m.Script(script).Stdout, "converged: ")
		return func() cost {
			trace := m.Trace(m.ScriptCommand(script))
			s.expect(trace.Stdout, fmt.Sprintf("converged: %d resources, 0 changed", packages+services))
			return cost{processes: 1 + trace.Forks}
		}
	}
}
