package delivery

import (
	"encoding/base64"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"datum/golden/check"
	"datum/golden/declare"
)

// noise is bytes that do not compress.
func noise(seed byte, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

func deskWithNoise(t *testing.T, size int) desk {
	t.Helper()
	return newDesk(t, files{"m.yaml": zoe + declare.File("/etc/big", "source: big.bin"), "big.bin": string(noise(0, size))})
}

func TestHundredPeopleFitAWS(t *testing.T) {
	manifest, _ := declare.People(100)
	t.Logf("%d bytes", len(userData(t, "web-1", manifest, "", "--provider", "aws", "--gzip")))
}

// scriptIn returns the script that plain text user-data writes.
func scriptIn(t *testing.T, zipped string) string {
	t.Helper()
	var config struct {
		Files []struct{ Content string } `yaml:"write_files"`
	}
	check.NoError(t, yaml.Unmarshal([]byte(gunzip(t, zipped)), &config))
	return config.Files[0].Content
}

func TestUserDataCarriesAScriptThatCanBeVerified(t *testing.T) {
	d := newDesk(t, files{"m.yaml": zoe})
	for flag, form := range map[string][]string{"--strict": {"--first-boot"}, "--full": nil, "--per-boot": nil} {
		carried := scriptIn(t, d.datum(0, "cloud-init", "--gzip", flag).Stdout)
		if carried != d.datum(0, append([]string{"compile", "--minify"}, form...)...).Stdout {
			t.Errorf("%s carries another script: %.400s", flag, carried)
		}
	}
}

func TestWhatIsLeftOutOfTheFirstBootScript(t *testing.T) {
	d := newDesk(t, files{"m.yaml": declare.Directory("/srv/.ssh", `reclaim: ["*"]`)})
	check.Contains(t, d.datum(1, "compile", "--first-boot").Stderr, "Directory[.ssh]", "needs the full script")
	carried := d.datum(0, "cloud-init", "--gzip")
	check.Contains(t, carried.Stderr, "Directory[.ssh]", "needs the full script")
	check.Contains(t, scriptIn(t, carried.Stdout), "form:      full")
}

func TestEncodings(t *testing.T) {
	d := newDesk(t, files{"m.yaml": zoe})
	for _, flags := range [][]string{{"cloud-init"}, {"cloud-init", "--gzip"}} {
		decoded, err := base64.StdEncoding.DecodeString(d.datum(0, append(flags, "--base64")...).Stdout)
		check.NoError(t, err)
		if string(decoded) != d.datum(0, flags...).Stdout {
			t.Errorf("%q: --base64 holds other bytes", flags)
		}
	}
	if text := gunzip(t, d.datum(0, "cloud-init", "--gzip").Stdout); !strings.HasPrefix(text, "#cloud-config\n") || strings.Contains(text, "gz+b64") {
		t.Errorf("--gzip does not hold the script as text: %.200s", text)
	}
}

func TestProviders(t *testing.T) {
	for _, c := range []struct {
		flags       string
		noise, exit int
		says        []string
	}{
		{"aws --gzip", 1, 0, nil},
		{"aws --gzip", 20_000, 1, []string{"aws takes 16384", "are runtime", "compressed: File[big]", "#include"}},
		{"aws --gzip --full", 1, 1, []string{"are runtime", "#include"}},
		{"azure", 52_000, 1, []string{"azure takes 65535", "with --gzip it is"}},
		{"azure --gzip --base64", 52_000, 0, nil},
		{"openstack --gzip", 50_000, 1, []string{"openstack takes 49149"}},
		{"hetzner --gzip --base64", 1, 0, nil},
		{"hetzner --gzip --base64", 20_000, 1, []string{"hetzner takes 32768"}},
		{"hetzner --gzip", 1, 64, []string{"add --base64"}},
		{"gcp --gzip", 1, 64, []string{"add --base64"}},
		{"gcp --gzip --base64", 1, 0, []string{"user-data-encoding"}},
		{"gcp", 270_000, 1, []string{"gcp takes 262144"}},
		{"digitalocean", 1, 0, nil},
		{"digitalocean", 50_000, 1, []string{"digitalocean takes 65536", "#include"}},
		{"digitalocean --base64", 1, 64, []string{"only plain text"}},
		{"digitalocean --gzip --base64", 1, 64, []string{"only plain text"}},
		{"azur", 1, 64, []string{`did you mean "azure"?`}},
	} {
		t.Run(c.flags, func(t *testing.T) {
			d := deskWithNoise(t, c.noise)
			result := d.datum(c.exit, strings.Fields("cloud-init -o out --provider "+c.flags)...)
			check.Contains(t, result.Stderr, c.says...)
			if written, _ := filepath.Glob(d.dir + "/out"); (len(written) == 1) != (c.exit == 0) {
				t.Errorf("written: %q", written)
			}
		})
	}
}

func TestWarnings(t *testing.T) {
	d := newDesk(t, files{
		"loud.yaml":  declare.User("a", "uid: 1000", "passwordRef: people/a") + declare.Group("g", "gid: 1000"),
		"quiet.yaml": zoe + declare.AbsentUser("debian", "uid: 1000"),
	})
	check.Contains(t, d.datum(0, "cloud-init", "loud.yaml").Stderr, "User[a] has uid 1000", "Group[g] has gid 1000", "people/a")
	if strict := d.datum(1, "cloud-init", "loud.yaml", "--strict"); strict.Stdout != "" {
		t.Error("--strict still gave user-data")
	}
	d.datum(0, "cloud-init", "quiet.yaml", "--strict")
}

func TestUserDataCannotCarryPackages(t *testing.T) {
	d := newDesk(t, files{"m.yaml": declare.Resource("Package", "tool", "present", "source: tool.deb"), "tool.deb": "!<arch>\n"})
	check.Contains(t, d.datum(1, "cloud-init").Stderr, "datum bundle")
}

func TestBinaryNeverReachesATerminal(t *testing.T) {
	h := workstation(t)
	for command, wantExit := range map[string]int{
		"cloud-init --gzip":             check.ExitUsage,
		"cloud-init --gzip -o /dev/tty": check.ExitUsage,
		"cloud-init --gzip -o out":      0,
		"cloud-init --gzip --base64":    0,
		"bundle -o -":                   check.ExitUsage,
		"bundle -o /dev/stdout":         check.ExitUsage,
		"bundle -o /dev/null":           0,
	} {
		result := h.Run(shell("script -qec 'datum " + command + " docs/examples/fleet --host web-1' /dev/null"))
		if result.Exit != wantExit || strings.Contains(result.Stdout, "\x1f\x8b") {
			t.Errorf("%s: exit %d, %.200q", command, result.Exit, result.Stdout)
		}
	}
}
