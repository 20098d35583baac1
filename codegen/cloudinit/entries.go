package cloudinit

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"strings"

	"datum/schema"
)

// The entries are spelt tightly, since AWS counts every byte.
const (
	// cloud-init points this link at a new folder for each instance, so an
	// image never passes its script on.
	instanceDir = "/var/lib/cloud/instance"
	scriptPath  = instanceDir + "/datum.sh"
	hookPath    = "/var/lib/cloud/scripts/per-boot/datum"
)

// hook runs at every boot, before runcmd. It leaves an instance's first boot to
// runcmd, and does nothing once another manifest or Host has been applied.
// So it can force: a higher serial on the host is the image's, or this manifest's.
const hook = `#!/bin/sh
cd ` + instanceDir + `
[ -e datum.sh ]&&[ -e sem/config_scripts_user ]&&! grep -qsv '^%s.*%s$' /var/lib/datum/applied||exit 0
sh ` + scriptPath + " --force%s\n"

// digestPrefix is enough of a digest to tell two manifests apart.
const digestPrefix = len("sha256:") + 12

func scriptFile(script []byte, asText bool) string {
	if asText && !bytes.ContainsFunc(script, breaksYAML) {
		return textFile(scriptPath, string(script))
	}
	return fileStart(scriptPath) + "  encoding: gz+b64\n  content: " + base64.StdEncoding.EncodeToString(compress(script)) + "\n"
}

func breaksYAML(char rune) bool { return char > '~' || char < ' ' && char != '\n' && char != '\t' }

// hookFile is there without perBoot too: cloud-init marks runcmd as done before
// it starts, so nothing else would finish a first boot that was cut short.
func hookFile(manifest *schema.Manifest, perBoot bool) string {
	host := ""
	if manifest.Host.Name != "" {
		host = " " + strings.ReplaceAll(manifest.Host.Name, ".", `\.`)
	}
	return textFile(hookPath, fmt.Sprintf(hook, manifest.Digest()[:digestPrefix], host, afterSuccess(perBoot)))
}

// firstRun forces, since the image may have been made from another Host.
func firstRun(perBoot bool) string {
	return "- sh " + scriptPath + " --force --wait" + afterSuccess(perBoot) + "\n"
}

func afterSuccess(perBoot bool) string {
	if perBoot {
		return ""
	}
	return "&&rm " + hookPath
}

func fileStart(path string) string { return "- path: " + path + "\n  permissions: '0700'\n" }

func textFile(path, text string) string {
	return fileStart(path) + "  content: |\n" + indent(strings.TrimSuffix(text, "\n")+"\n", 3)
}

func indent(text string, width int) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(strings.Repeat(" ", width) + line)
	}
	return out.String()
}
