package main

import (
	"embed"
	"path"
	"strings"
	"text/template"

	"datum/golden/testhost"
)

// tool does a workload's preparation away from any host, such as compiling.
type tool func(*scope, workload) installer

// installer puts a tool's input on a host and returns the command to measure.
type installer func(*testhost.Host) []string

const scriptPath = "/root/host.sh"

// datum is the compiled script in one of its modes.
func datum(mode string) tool {
	return func(s *scope, w workload) installer {
		script := testhost.Compile(s, render(s, w, "yaml"))
		return fileAndCommand(scriptPath, string(script), "sh", scriptPath, mode)
	}
}

// cfengine has its policy in the default place. -K lifts the locks that would
// make it skip promises that it checked within the last minute.
func cfengine(s *scope, w workload) installer {
	return fileAndCommand("/var/lib/cfengine3/inputs/promises.cf", render(s, w, "cf"), "cf-agent", "-K")
}

// bareCalls is the floor for a first run: the calls that write, with no reading or checking.
func bareCalls(s *scope, w workload) installer {
	return fileAndCommand(scriptPath, render(s, w, "sh"), "sh", "-e", scriptPath)
}

func fileAndCommand(name, content string, command ...string) installer {
	return func(h *testhost.Host) []string {
		h.WriteFile(name, content, 0o600)
		return command
	}
}

//go:embed inputs
var inputFiles embed.FS

var inputs = template.Must(
	template.New("").Funcs(template.FuncMap{"join": strings.Join, "base": path.Base}).ParseFS(inputFiles, "inputs/*.tmpl"))

// render writes a workload in one tool's language.
func render(s *scope, w workload, language string) string {
	var text strings.Builder
	if err := inputs.ExecuteTemplate(&text, w.name()+"."+language+".tmpl", w); err != nil {
		s.Fatalf("%v", err)
	}
	return text.String()
}
