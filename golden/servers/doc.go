// Package servers tests what scripts do to packages, their sources, services
// and kernel settings, with the real apt, dnf, systemd and nginx.
//
// These tools are slow, so the cases of a table take turns on the platforms.
// With -everywhere, each runs on all of them.
package servers
