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
type installer func(*testhost.Host) invocation

type invocation struct {
	args []string
	// stateless is for a slow tool that keeps nothing between runs, and so gains nothing from warming up.
	stateless bool
	// weighed asks for the peak memory too, which adds a process to the time.
	weighed bool
}

const scriptPath = "/root/host.sh"

// datum is the compiled script, with a mode and its flags.
func datum(args ...string) tool {
	return func(s *scope, w workload) installer {
		return fileAndCommand(scriptPath, string(compile(s, w)), append([]string{"sh", scriptPath}, args...)...)
	}
}

func compile(s *scope, w workload) testhost.Script {
	if repository, ok := w.(interface{ sources() tree }); ok {
		return testhost.CompilePath(s, newWorkspace(s, repository.sources()).folder)
	}
	return testhost.Compile(s, render(s, w, "yaml"))
}

// adjusted is a tool with a further step after its installation.
func adjusted(t tool, adjust func(*testhost.Host, *invocation)) tool {
	return func(s *scope, w workload) installer {
		install := t(s, w)
		return func(h *testhost.Host) invocation {
			call := install(h)
			adjust(h, &call)
			return call
		}
	}
}

func weighed(t tool) tool {
	return adjusted(t, func(_ *testhost.Host, call *invocation) { call.weighed = true })
}

// besideSystemd looks accounts up as a host with systemd does.
func besideSystemd(t tool) tool {
	return adjusted(t, func(h *testhost.Host, _ *invocation) { setNameServices(h, "files systemd") })
}

// ansible works on the host itself, and pipes its modules to Python.
func ansible(s *scope, w workload) installer {
	const playbook = "/root/playbook.yaml"
	return func(h *testhost.Host) invocation {
		h.WriteFile("/etc/ansible/ansible.cfg", input(s, "ansible.cfg"), 0o644)
		h.WriteFile(playbook, render(s, w, "ansible"), 0o600)
		return invocation{args: []string{"ansible-playbook", "--inventory", "localhost,", playbook}, stateless: true}
	}
}

func puppet(s *scope, w workload) installer {
	const manifest = "/root/site.pp"
	return fileAndCommand(manifest, render(s, w, "pp"), "puppet", "apply", manifest)
}

// sysusers reads only the file that is named, and not those of the system's packages.
func sysusers(s *scope, w workload) installer {
	const accounts = "/root/accounts.conf"
	return fileAndCommand(accounts, render(s, w, "sysusers"), "systemd-sysusers", accounts)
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
	return func(h *testhost.Host) invocation {
		h.WriteFile(name, content, 0o600)
		return invocation{args: command}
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
