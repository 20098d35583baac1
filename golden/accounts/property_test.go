package accounts

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"datum/golden/check"
	"datum/golden/testhost"
)

func init() { check.RepeatableProperties(6) }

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
