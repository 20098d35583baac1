package schema

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const sshdConfig = "/etc/ssh/sshd_config"

func isSshdDropIn(file string) bool { return path.Dir(file) == sshdConfig+".d" }

// Of these keywords sshd uses every line, and of all others the first.
var accumulating = strings.Fields(`acceptenv allowgroups allowusers denygroups denyusers hostcertificate hostkey include listenaddress port subsystem`)

var sshdLine = regexp.MustCompile(`(?m)^[ \t]*(\w+)[ \t]*[ \t=][ \t]*(.*?)\s*$`)

// A file of sshd's is in force only if sshd reads it, and no earlier file says otherwise.
func (f *File) derive(name string) (typeName string, step Desired) {
	isRead := f.Path == sshdConfig || isSshdDropIn(f.Path)
	if !isRead || f.Payload() == nil || isTrue(f.Sensitive) || f.Validate == "none" {
		return "", nil
	}
	return "SshdSettings", &sshdSettings{file: f, of: NewRef(fileType.Name, name)}
}

// sshdSettings is the part of a File that runs once the other files and the units have settled.
type sshdSettings struct {
	file *File
	of   Ref
}

func (s *sshdSettings) Relations(string) Relations {
	return Relations{Uses: []Link{{PathThing(s.file.Path), "path"}}, Awaits: "Service"}
}

func (s *sshdSettings) Entry() (entry Entry) {
	entry.text("partOf", string(s.of))
	entry.text("path", s.file.Path)
	var seen []string
	// Nothing comes before the lines of the main file that stand above its first Include.
	isFirst := s.file.Path == sshdConfig
	for _, match := range sshdLine.FindAllStringSubmatch(s.file.payload.Text, -1) {
		keyword, value := strings.ToLower(match[1]), strings.Join(strings.Fields(strings.ToLower(match[2])), " ")
		keyword = strings.Replace(keyword, "challengeresponse", "kbdinteractive", 1)
		switch {
		case keyword == "match":
			return entry
		case keyword == "include":
			isFirst = false
		case keyword == "port":
			entry.add("port", strings.Trim(strings.Fields(value + " 22")[0], `"`))
		case !isFirst && !slices.Contains(accumulating, keyword) && !slices.Contains(seen, keyword) && !strings.ContainsFunc(value, unicode.IsControl):
			entry.add("setting", keyword+" "+value)
		}
		seen = append(seen, keyword)
	}
	return entry
}
