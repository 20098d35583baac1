package awk_test

import (
	"strings"
	"testing"

	"datum/codegen/awk"
)

func reformat(t *testing.T, source string) string {
	t.Helper()
	functions, err := awk.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	return awk.Format(functions)
}

func TestFormatKeepsOnlyWhatIsNeeded(t *testing.T) {
	for source, want := range map[string]string{
		`x = (a + b) * c - (d * e) - (f - g)`:         `x=(a+b)*c-d*e-(f-g)`,
		`x = a - -b + +c`:                             `x=a- -b+ +c`,
		`x = a (b ? c : d) "e" (f + 1) (-g) (h++) i`:  `x=a (b?c:d)"e"f+1 (-g)(h++)i`,
		`x = f(a) (b) / 2 / c`:                        `x=f(a)b/2/c`,
		`x = (a < b) == (c ~ /[/]\/"#/)`:              `x=(a<b)==(c~/[/]\/"#/)`,
		`x = !(a in s) && (a, b) in s || (a b) in s`:  `x=!(a in s)&&(a,b)in s||(a b)in s`,
		`x = a ? (b ? c : d) : (e ? f : (g = 1))`:     `x=a?(b?c:d):e?f:(g=1)`,
		`x = $(a + 1) $0; if (/a/) y++`:               `x=$(a+1)$0;if($0~/a/)y++`,
		`x = "it's \1" "2\t\"é"`:                      `x="it\047s \001""2\t\"\303\251"`,
		`while ((c | getline l) > 0) n = getline < f`: `for(;(c|getline l)>0;)n=(getline<f)`,
		`printf "%d", (a > b) > (d "/" f)`:            `printf"%d",(a>b)>(d"/"f)`,
		`if (a) { if (b) c() } else { d() }`:          `if(a){if(b)c()}else d()`,
		`if (a) { for (k in s) if (b) break } else;`:  `if(a)for(k in s)if(b)break`,
		"if (a &&\n b) x = 1 # why\nelse y = \\\n 2":  `if(a&&b)x=1;else y=2`,
	} {
		want = "BEGIN{" + want + "}"
		if got := reformat(t, "BEGIN {\n"+source+"\n}"); got != want {
			t.Errorf("%s\nwant %s\n got %s", source, want, got)
		}
		if again := reformat(t, want); again != want {
			t.Errorf("%s is read back as %s", want, again)
		}
	}
}

func TestUnknownSyntaxIsAnErrorThatShowsItsLine(t *testing.T) {
	for _, line := range []string{
		`x = 2 ^ 3`, `x = 1e3`, `x = 010`, `x = "\q"`, `x = "open`, `x = y ~ /open`, `x = length`,
		`do x++; while (x < 3)`, `next`, `f(x) = 1`, `split(x)`, `x = (a, b)`, `}; END {`,
	} {
		_, err := awk.Parse("BEGIN {\n\t" + line + "\n}\n")
		if err == nil || !strings.Contains(err.Error(), line) {
			t.Errorf("%s: got %v", line, err)
		}
	}
}
