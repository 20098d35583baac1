package accounts

import (
	"flag"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"datum/golden/testhost"
)

// TestMain makes the properties repeatable and short. The command line is
// parsed later, so it can still ask for more.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"seed": "1", "checks": "6", "shrinktime": "5s", "nofailfile": "true"} {
		if err := flag.Set("rapid."+name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// checkProperty tries a property on fresh hosts of every platform.
func checkProperty(t *testing.T, property func(t *rapid.T, h *testhost.Host)) {
	t.Parallel()
	testhost.EachPlatform(t, func(t *testing.T, p testhost.Platform) {
		offset := slices.Index(testhost.Platforms(), p)
		rapid.Check(t, func(t *rapid.T) {
			// The seed is shared. Using up some draws gives each platform cases of its own.
			rapid.SliceOfN(rapid.Uint64(), offset, offset).Draw(t, "offset")
			property(t, testhost.New(t, p))
		})
	})
}
