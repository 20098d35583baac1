package fleets

import (
	"testing"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/testhost"
)

// release is one run of a script. With no refusal, it has to be applied.
type release struct {
	host, serial string
	flag         string
	refusal      string
}

// content is what the release writes, to show which one ran.
func (r release) content() string { return r.host + " " + r.serial }

func (r release) compile(t *testing.T) testhost.Script {
	t.Helper()
	fleet := newRepository(t)
	fleet.write("fleet.yaml", "{datum: v1alpha1, type: Fleet, name: f}\n---\n{datum: v1alpha1, type: Layer, name: base}\n"+
		"---\n{datum: v1alpha1, type: Host, name: "+r.host+"}\n"+declare.File("/etc/release", declare.Text("content", r.content())))
	if r.serial == "" {
		return fleet.script(r.host)
	}
	return fleet.script(r.host, "--serial", r.serial)
}

func (r release) run(t *testing.T, h *testhost.Host, script testhost.Script) {
	t.Helper()
	if r.refusal != "" {
		refused := check.Unchanging(t, h, h.ScriptCommand(script))
		check.Exit(t, refused, check.ExitFailed)
		check.Contains(t, refused.Stderr, r.refusal, "--force")
		plan := check.Unchanging(t, h, h.ScriptCommand(script, "plan"))
		check.Exit(t, plan, check.ExitDrifted)
		check.Contains(t, plan.Stderr, r.refusal)
		return
	}
	command := h.ScriptCommand(script)
	if r.flag != "" {
		command.Args = append(command.Args, r.flag)
	}
	check.Exit(t, h.Run(command), check.ExitConverged)
	if got := h.ReadFile("/etc/release"); got != r.content() {
		t.Errorf("after %+v the host has %q", r, got)
	}
}

func TestOldAndForeignScriptsAreRefused(t *testing.T) {
	for name, releases := range map[string][]release{
		"serials are compared as numbers": {
			{host: "a", serial: "9"},
			{host: "a", serial: "10"},
			{host: "a", serial: "10"},
			{host: "a", serial: "9", refusal: "serial 9, but 10"},
			{host: "a", serial: "0", refusal: "serial 0, but 10"},
		},
		"serials may be large": {
			{host: "a", serial: "9223372036854775807"},
			{host: "a", serial: "9223372036854775806", refusal: "but 9223372036854775807"},
		},
		"force keeps the highest serial": {
			{host: "a", serial: "5"},
			{host: "a", serial: "3", flag: "--force"},
			{host: "a", serial: "4", refusal: "serial 4, but 5"},
		},
		"no serial is older than any, and forgets nothing": {
			{host: "a"},
			{host: "a", serial: "0"},
			{host: "a", refusal: "serial (none), but 0"},
			{host: "a", serial: "5"},
			{host: "a", flag: "--force"},
			{host: "a", serial: "4", refusal: "serial 4, but 5"},
		},
		"an image records neither": {
			{host: "a", serial: "5", flag: "--image"},
			{host: "b", serial: "1"},
		},
		"another host needs force once": {
			{host: "a"},
			{host: "b", serial: "1", refusal: "for b, but the last one applied here was for a"},
			{host: "b", flag: "--force"},
			{host: "b", serial: "0"},
			{host: "a", refusal: "was for b"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var scripts []testhost.Script
			for _, r := range releases {
				scripts = append(scripts, r.compile(t))
			}
			testhost.Matrix(t, func(t *testing.T, h *testhost.Host) {
				for i, r := range releases {
					r.run(t, h, scripts[i])
				}
			})
		})
	}
}
