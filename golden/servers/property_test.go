package servers

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"datum/golden/check"
	"datum/golden/scenario"
	"datum/golden/testhost"
)

func init() { check.RepeatableProperties(5) }

func pick(t *rapid.T, label string, values ...string) string {
	return rapid.SampledFrom(values).Draw(t, label)
}

func drawServer(t *rapid.T) (given, manifest string) {
	given = strings.Join([]string{
		apt.prelude, systemd.prelude, withSocket,
		pick(t, "tool", "", "add tool-1.0-1", "add tool-3.0-1"), pick(t, "plinth", "", "add plinth-1.0-1", "add plinth-1.0-1; apt-mark auto plinth"),
		pick(t, "socket", "", "systemctl start web.socket", "systemctl enable --now web.socket"), pick(t, "service", "", "systemctl enable --now web"),
	}, "\n")
	unit := func(name string) string {
		return pick(t, name, "", running(name), service(name, "running", false), service(name, "stopped", false))
	}
	return given, apt.source(pick(t, "source", "enabled: true", "priority: 600")) +
		pick(t, "tool", "", installed("tool"), installed("tool", "version: 2.0-1"), removed("tool")) +
		pick(t, "others", "", installed("plinth"), installed("plinth")+installed("app"), installed("eager-friend")) +
		pick(t, "port", "", textFile(unitFolder+"web.socket", socketUnit("8002"))) + unit("web") + unit("web.socket")
}

func TestPropertyOneRunDoesWhatWasPlannedOnAServer(t *testing.T) {
	onEach(t, testhost.BootPlatforms(), func(t *testing.T, p testhost.Platform) {
		sources(t)
		rapid.Check(t, func(r *rapid.T) {
			// The seed is shared. Using up some draws gives each platform cases of its own.
			rapid.SliceOfN(rapid.Uint64(), len(p.System), len(p.System)).Draw(r, "offset")
			given, manifest := drawServer(r)
			r.Log(manifest)
			start := func() *testhost.Host {
				m := testhost.NewMachine(r, p)
				addSources(t, m.Host)
				m.Boot()
				m.Sh(given)
				return m.Host
			}
			h, script := start(), testhost.Compile(r, manifest)
			effect := check.WatchEffect(h)
			plan, apply := scenario.Suite[events]{}.PlanThenApply(r, h, script)
			check.Exit(r, apply, check.ExitConverged)
			check.Prediction(r, plan, apply)
			check.Twin{Script: script, Full: h, Effect: effect(), Exit: apply.Exit, Prepared: start()}.Agrees(r)
			check.Settled(r, h, script, check.ExitConverged)
		})
	})
}
