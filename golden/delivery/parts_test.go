package delivery

import (
	"testing"

	"datum/golden/check"
	"datum/golden/testhost"
)

const earlierPart = plainHeader + "final_message: earlier\nwrite_files: [{path: /etc/written, content: a}]\nruncmd: [touch /etc/ran]\n"

func TestAnEarlierPartStillRuns(t *testing.T) {
	t.Parallel()
	for name, own := range map[string]string{"alone": "", "with": plainHeader + "final_message: the later one\nruncmd: [ls /etc/ran]\n"} {
		t.Run(name, func(t *testing.T) {
			data := userData(t, "web-1", zoe, own)
			testhost.EachMachine(t, func(t *testing.T, m *testhost.Machine) {
				m.WriteFile("/earlier", earlierPart, 0o644)
				m.WriteFile("/ours", data, 0o644)
				bootWith(t, m, "first", m.Sh("cloud-init devel make-mime -a /earlier:cloud-config -a /ours:cloud-config"), "done")
				m.Sh("id zoe; ls /etc/written /etc/ran; cloud-init schema --config-file /ours")
				if own != "" {
					check.Contains(t, m.ReadFile(outputLog), "the later one")
				}
			})
		})
	}
}

func TestAnOwnWayToMergeThatLosesListsWarns(t *testing.T) {
	for how, wantExit := range map[string]int{
		"merge_how: list(append)+dict(no_replace,recurse_list)+str()":                            0,
		"merge_how: [{name: list, settings: [append]}, {name: dict, settings: [recurse_array]}]": 0,
		"merge_how: list(append)+dict(replace,recurse_list)":                                     1,
		"merge_type: dict()": 1,
	} {
		newDesk(t, files{"m.yaml": zoe, "own": plainHeader + how}).datum(wantExit, "cloud-init", "m.yaml", "--with", "own", "--strict")
	}
}

func TestTheGuidesScriptPart(t *testing.T) {
	t.Parallel()
	m := testhost.NewMachine(t, testhost.BootPlatforms()[0])
	install(t, m.Host)
	m.WriteFile("/other.yaml", earlierPart, 0o644)
	m.Sh(blocks(t, "cloud-init.md", "sh", 4)[2])
	bootWith(t, m, "first", m.ReadFile("/user-data.mime"), "done")
	m.Sh("id alice; ls /etc/written /etc/ran")
}
