package schema

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"github.com/google/go-cmp/cmp"
)

func TestGoTypesHaveTheFieldsOfTheCUE(t *testing.T) {
	for _, descriptor := range Types {
		var inGo []string
		for _, field := range reflect.VisibleFields(reflect.TypeOf(descriptor.New()).Elem()) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
				inGo = append(inGo, name)
			}
		}
		inCUE := shapeOf(descriptor.Name).fields["desired"].names
		if diff := cmp.Diff(slices.Sorted(slices.Values(inCUE)), slices.Sorted(slices.Values(inGo))); diff != "" {
			t.Errorf("%s (-CUE +Go):\n%s", descriptor.Name, diff)
		}
	}
}

// The checker asks CUE about one value at a time. That must come to the same as
// asking about the whole, which a constraint between fields would break.
func TestCheckingByFieldAgreesWithCheckingTheWhole(t *testing.T) {
	samples := []string{"present", "running", "none", "never", "a", "a b", "a:b", "/a", "/a/..", "0", "65535", "true", "2027-06-30", "2027-02-30", "\x01", ""}
	for _, descriptor := range Types {
		desired := shapeOf(descriptor.Name).fields["desired"]
		for _, name := range desired.names {
			for _, sample := range samples {
				scalar := &Node{Kind: Scalar, Bare: true, Text: sample}
				value, _ := typed(scalar, desired.fields[name].kinds)
				whole := desired.value.Unify(cueContext.Encode(map[string]any{name: value})).Validate(cue.All())
				var c checker
				c.fixedMap(&Node{Kind: Map, Fields: []Field{{Key: name, Value: scalar}}}, desired)
				if whole != nil && len(c.findings) == 0 {
					t.Errorf("%s.%s: %q is accepted, though CUE says: %v", descriptor.Name, name, sample, whole)
				}
				if whole == nil && len(c.findings) > 0 && desired.fields[name].form == "" {
					t.Errorf("%s.%s: %q is refused, though CUE accepts it", descriptor.Name, name, sample)
				}
			}
		}
	}
}
