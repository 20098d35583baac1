package revision

import (
	"context"
	"os"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"datum/compiler/load"
)

// Sources is what some scripts were compiled from.
type Sources struct {
	Files load.Files
	// Read has the paths of the manifests and of the files that they name.
	Read []string
	// IsOutput tells Datum's own results, which are no change to the sources.
	IsOutput func(file string) bool
}

// Serial returns the time of the last commit, or now if the sources are not
// all as committed. It returns nil if none of them is in a git checkout.
func (s Sources) Serial(ctx context.Context, now time.Time) (*int64, error) {
	byCheckout := s.Files.ByCheckout(s.Read)
	_, isDirty := byCheckout[""]
	if delete(byCheckout, ""); len(byCheckout) == 0 {
		return nil, nil
	}
	var serial int64
	for top, files := range byCheckout {
		committed, isClean, err := s.state(ctx, top, files)
		if err != nil {
			return nil, err
		}
		serial, isDirty = max(serial, committed), isDirty || !isClean
	}
	if isDirty {
		// The committer's clock may be ahead, and an equal serial is accepted.
		serial = max(serial+1, now.Unix())
	}
	return &serial, nil
}

// state is that of one checkout. An untracked file counts only if it was read, but then even if git ignores it.
func (s Sources) state(ctx context.Context, top string, read []string) (committed int64, isClean bool, _ error) {
	printed, err := output(gitIn(ctx, top, "log", "-1", "--no-show-signature", "--format=%ct", "--ignore-missing", "HEAD", "--"))
	if err != nil || printed == "" {
		return 0, false, err
	}
	if committed, err = strconv.ParseInt(printed, 10, 64); err != nil {
		return 0, false, err
	}
	tracked, err := listFiles(ctx, top, "ls-tree", "-r", "-z", "--name-only", "HEAD")
	if err != nil {
		return 0, false, err
	}
	changed, err := listFiles(ctx, top, "-c", "diff.autoRefreshIndex=true", "diff", "-z", "--name-only", "--no-renames", "--ignore-submodules=untracked", "HEAD", "--")
	for file := range changed {
		if !s.IsOutput(path.Join("/", file)) {
			return committed, false, err
		}
	}
	return committed, !slices.ContainsFunc(read, func(file string) bool { return !tracked[file] || changed[file] }), err
}

func listFiles(ctx context.Context, top string, args ...string) (map[string]bool, error) {
	listing, err := output(gitIn(ctx, top, args...))
	files := map[string]bool{}
	for name := range strings.FieldsFuncSeq(listing, func(char rune) bool { return char == 0 }) {
		files[path.Join(top, name)] = true
	}
	return files, err
}

func gitIn(ctx context.Context, top string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "git", append([]string{"-C", path.Join("/", top)}, args...)...)
	command.Env = append(os.Environ(), "GIT_TERMINAL_PROMPT=0")
	return command
}
