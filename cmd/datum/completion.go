package main

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of ${enum}."`
}

// Each has the shell ask datum itself, and fall back on file names.
var completionScripts = map[string]string{
	"bash": "complete -o default -C datum datum\n",
	"zsh":  "autoload -U +X bashcompinit && bashcompinit\ncomplete -o default -C datum datum\n",
	"fish": "complete -c datum -a '(env COMP_LINE=(commandline -cp) datum)'\n",
}

func (c *completionCommand) Run(s *session) error { return s.print([]byte(completionScripts[c.Shell])) }
