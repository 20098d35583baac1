package servers

import (
	"testing"

	"datum/golden/declare"
	"datum/golden/scenario"
)

func TestAnotherFileDefinesTheSameSource(t *testing.T) {
	keys := sources(t).keys
	const vendorList = `echo "deb [arch=amd64 signed-by=$key] file:/srv/sources/apt/ stable main" >/etc/apt/sources.list.d/theirs.list`
	t.Run("apt", func(t *testing.T) {
		apt.run(t, []packageCase{{
			Name: "with another key", Given: "key=/srv/sources/signer.asc; " + vendorList, Beside: keys,
			Manifest: apt.signedBy("signer.asc"),
			Failed:   scenario.Fails("Repository[ours]", "theirs.list"), Then: "apt-get -s check",
		}, {
			Name: "with the same key", Given: "key=/etc/apt/keyrings/vendor.asc; " + vendorList, Beside: keys,
			Manifest: apt.signedBy("signer.asc") + installed("plinth"), Want: packages{"plinth": "1.0-1"},
		}, {
			Name:     "while this one is disabled",
			Given:    `printf 'Types: deb\nURIs: file:/srv/sources/flat\nSuites: ./\nTrusted: yes\n' >/etc/apt/sources.list.d/theirs.sources`,
			Manifest: apt.source("enabled: false"), Failed: scenario.Fails("Repository[local]", "theirs.sources"),
		}})
	})
	t.Run("dnf", func(t *testing.T) {
		dnf.run(t, []packageCase{{
			Name:     "enabled or not",
			Given:    `mkdir -p /etc/yum.repos.d; printf '[baseos]\nbaseurl=file:///a\n[extras]\nenabled = 0\n[local]\n' >/etc/yum.repos.d/vendor.repo`,
			Manifest: declare.Resource("Repository", "baseos", "absent") + declare.Resource("Repository", "extras", "absent") + dnf.source("enabled: false"),
			Failed:   scenario.Failures{"Repository[baseos]": {"vendor.repo"}, "Repository[local]": {"vendor.repo"}},
		}})
	})
}

func TestAnAbsentPackageIsNeverInstalled(t *testing.T) {
	eachManager(t, func(t *testing.T, m manager) {
		m.run(t, []packageCase{{
			Name: "though another recommends it", Given: `echo 'APT::Install-Recommends "true";' >/etc/apt/apt.conf.d/99more`,
			Manifest: m.source() + installed("eager-friend") + removed("tool"),
			Want:     packages{"eager-friend": "1.0-1"}, Then: `! grep -s 'install tool' /var/log/dpkg.log && ! grep -s ' tool-' /var/log/dnf.rpm.log`,
		}})
	})
}

func TestWhatAptRecordsAndSays(t *testing.T) {
	apt.run(t, []packageCase{{
		Name:     "a dependency that is declared is no longer automatic",
		Earlier:  []string{apt.source() + installed("app")},
		Manifest: installed("plinth"), Then: `[ -z "$(apt-mark showauto plinth)" ]`,
	}, {
		Name:     "a script that fails gives its reason",
		Manifest: apt.source() + installed("fussy"),
		Failed:   scenario.Fails("Package[fussy]", "no room for it dpkg: error"), Unforeseen: true,
	}})
}
