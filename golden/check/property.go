package check

import (
	"flag"
	"strconv"
)

// RepeatableProperties makes a package's rapid properties try the same few cases
// on every run. Call it from init, so that the command line can still ask for more.
func RepeatableProperties(cases int) {
	for name, value := range map[string]string{"seed": "1", "checks": strconv.Itoa(cases), "shrinktime": "5s", "nofailfile": "true"} {
		if err := flag.Set("rapid."+name, value); err != nil {
			panic(err)
		}
	}
}
