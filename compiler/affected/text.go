package affected

import (
	"bytes"
	"fmt"
	"strings"

	"datum/compiler/report"
)

// Formats has every way to print an Effect, by its name on the command line.
var Formats = map[string]func(*Effect) []byte{
	"text": (*Effect).Text, "markdown": (*Effect).Markdown,
	"json": func(e *Effect) []byte { return report.JSON(e) },
}

// Text is for a terminal.
func (e *Effect) Text() []byte {
	var out bytes.Buffer
	fmt.Fprintln(&out, e.summary())
	if len(e.Alerts) > 0 {
		fmt.Fprintln(&out)
	}
	for _, alert := range e.Alerts {
		fmt.Fprintf(&out, "! %s%s\n", alert.sentence(), onHosts(alert.Hosts))
	}
	for _, group := range e.Groups {
		fmt.Fprintf(&out, "\n%s\n", group.title())
		for _, change := range group.Changes {
			for _, line := range change.lines() {
				fmt.Fprintf(&out, "  %s\n", line)
			}
		}
	}
	return out.Bytes()
}

func (e *Effect) summary() string { return strings.TrimSpace(e.extent() + " " + e.Caveat) }

func (e *Effect) extent() string {
	switch {
	case len(e.Groups)+len(e.AddedHosts)+len(e.DeletedHosts) == 0:
		return "No host is affected."
	case len(e.Hosts) == 0 && len(e.Groups) > 0:
		return "The manifest changes."
	}
	summary := fmt.Sprintf("Affects %d of %s", len(e.Hosts), report.Count(e.HostCount, "host"))
	if len(e.AddedHosts) > 0 {
		summary += fmt.Sprintf("; %d new", len(e.AddedHosts))
	}
	if len(e.DeletedHosts) > 0 {
		summary += fmt.Sprintf("; %d deleted", len(e.DeletedHosts))
	}
	return summary + "."
}

func (a Alert) sentence() string {
	return report.Visible(report.Shorten(strings.TrimSpace(string(a.Resource) + " " + a.Message)))
}

func onHosts(hosts []string) string {
	if len(hosts) == 0 {
		return ""
	}
	return " (" + report.HostList(hosts) + ")"
}

func (g Group) title() string {
	if len(g.Hosts) == 0 {
		return "Changes"
	}
	return report.HostList(g.Hosts)
}

var marks = map[string]string{"added": "+", "changed": "~", "deleted": "-"}

func (c *Change) lines() []string {
	lines := []string{marks[c.Action] + " " + string(c.Resource)}
	if c.Action == "deleted" {
		lines[0] += "  (no longer declared)"
	}
	for _, field := range c.Fields {
		if c.Action == "added" {
			lines = append(lines, fmt.Sprintf("    %s  %s", field.Field, orUnset(field.To)))
		} else {
			lines = append(lines, fmt.Sprintf("    %s  %s -> %s", field.Field, orUnset(field.From), orUnset(field.To)))
		}
	}
	for line := range strings.Lines(c.Diff) {
		lines = append(lines, "      "+report.Shorten(strings.TrimSuffix(line, "\n")))
	}
	for i, line := range lines {
		lines[i] = report.Visible(line)
	}
	return lines
}

func orUnset(value *string) string {
	if value == nil {
		return "(not set)"
	}
	return report.Shorten(*value)
}
