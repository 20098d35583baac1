package codegen

import (
	"fmt"
	"strings"

	"datum/codegen/firstboot"
	"datum/codegen/shell"
	"datum/schema"
	"datum/schema/memo"
)

var firstBootForm = form{
	name:  "first-boot",
	usage: "sh SCRIPT [--secrets-dir DIR] [--wait] [--image] [--force]",
	forReaders: `# resources(), at the end, has a block for each resource. "datum runtime" prints the steps with their comments.
# shellcheck disable=SC2016,SC2034,SC2119,SC2120,SC2317,SC2329
`,
}

// FirstBoot returns the script for a new host, with its steps written out, or
// says which resource only the full script can manage.
func FirstBoot(manifest *schema.Manifest, options Options) ([]byte, error) {
	blocks, err := firstboot.Write(manifest, options.PackageManager)
	if err != nil {
		return nil, err
	}
	var out shell.Printer
	firstBootForm.writeStart(&out, manifest, options)
	out.Write(stepsFor(blocks, options))
	options.write(&out, blocks.Text)
	out.WriteString("first_boot \"$@\"\n}\n")
	return out.Bytes(), nil
}

var firstBootSteps memo.Table[string, []byte]

// stepsFor returns the functions that the blocks lead to, and no others.
func stepsFor(blocks firstboot.Blocks, options Options) []byte {
	const start = "first_boot"
	return firstBootSteps.Get(fmt.Sprint(options.Minify, options.PackageManager, blocks.Calls, blocks.EarlyCalls), func() []byte {
		var steps, out shell.Printer
		managers := options.PackageManager.Managers()
		steps.Line(shell.Assignment("changing_tools", sortedWords(toolsOf(reachableWith(managers, append(blocks.EarlyCalls, start))))))
		for _, f := range reachableWith(managers, append([]string{start}, blocks.Calls...)) {
			steps.WriteString(withoutRemarks(f.comment + f.text))
		}
		options.write(&out, steps.Bytes())
		return out.Bytes()
	})
}

// withoutRemarks keeps the comments that are for ShellCheck. No string of the runtime has a line that starts like one.
func withoutRemarks(code string) string {
	var kept strings.Builder
	for line := range strings.Lines(code) {
		if text := strings.TrimLeft(line, "\t"); !strings.HasPrefix(text, "#") || strings.HasPrefix(text, "# shellcheck ") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
