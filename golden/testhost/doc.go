// Package testhost runs compiled scripts on throw-away Linux hosts.
//
// A host is a copy-on-write view of a real system's files with its own mounts,
// processes, network (loopback only) and host name. It starts in milliseconds,
// keeps its files and background processes from one command to the next, and
// vanishes when the test ends or the test binary dies. The machine that runs
// the tests is never changed.
//
//	func TestShellIsCorrected(t *testing.T) {
//		script := testhost.Compile(t, manifest)
//		testhost.Matrix(t, func(t *testing.T, h *testhost.Host) {
//			h.Sh("useradd --shell /bin/sh deploy")
//			report := h.Script(script, "apply", "--json").Report(t)
//			...
//			before := h.Snapshot()
//			h.Script(script)
//			if changed := h.ChangedSince(before); len(changed) > 0 { ... }
//		})
//	}
//
// [New] starts one host of a chosen [Platform], also inside a rapid property.
// [Host.Run] takes input, environment, user and folder, [Host.Start] leaves a
// process running, [Host.Spy] and [Host.Trace] record what was executed, and
// [Host.Wrap] injects a fault into a tool. A [Machine] is a host that boots systemd.
// Some platforms of the matrix are given the minified form of a script from [Compile].
//
// Hosts need root on Linux. Systems other than [Local] are folders under
// $DATUM_ROOTS (by default datum/roots in the user's cache folder), which
// "make test-deps" builds. Whatever cannot run goes through [Unavailable].
package testhost
