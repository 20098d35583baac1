// Package revision shows a git commit as a file system, and dates a checkout,
// through the user's git and without changing the checkout.
package revision

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"datum/compiler/load"
)

// With calls use with options that read the commit which name stands for, in
// the checkout whose top is root.
func With(ctx context.Context, root, name string, options load.Options, use func(load.Options) error) error {
	r, err := open(ctx, root, name)
	if err != nil {
		return err
	}
	options.Files.FS = &r.tree
	return errors.Join(use(options), r.request.Close(), r.catFile.Wait())
}

// revision is the files of one commit, at the paths where the checkout has them.
type revision struct {
	tree
	lock    sync.Mutex
	catFile *exec.Cmd
	request io.WriteCloser
	answer  *bufio.Reader
}

func open(ctx context.Context, root, name string) (*revision, error) {
	git := func(args ...string) *exec.Cmd { return gitIn(ctx, root, args...) }
	commit, err := output(git("rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}"))
	if errors.Is(err, errSilent) {
		shallow, _ := output(git("rev-parse", "--is-shallow-repository"))
		return nil, missing(name, shallow == "true")
	}
	var listing string
	if err == nil {
		listing, err = output(git("ls-tree", "-r", "-z", "--long", "--full-tree", commit))
	}
	if err != nil {
		return nil, err
	}
	r := &revision{catFile: git("cat-file", "--batch")}
	r.tree = newTree(r.blob)
	r.add(path.Join(root, ".git"), &entry{mode: fs.ModeDir})
	for line := range strings.SplitSeq(strings.TrimSuffix(listing, "\x00"), "\x00") {
		if attributes, file, ok := strings.Cut(line, "\t"); ok {
			r.add(path.Join(root, file), newEntry(strings.Fields(attributes)))
		}
	}
	return r, r.start()
}

var errSilent = errors.New("git failed without a word")

func output(command *exec.Cmd) (string, error) {
	text, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		if len(failed.Stderr) == 0 {
			return "", errSilent
		}
		return "", fmt.Errorf("git: %s", bytes.TrimSpace(failed.Stderr))
	}
	return strings.TrimSuffix(string(text), "\n"), err
}

func missing(name string, isShallow bool) error {
	if isShallow {
		return fmt.Errorf("the revision %q is not in this shallow clone; get it with %s, or clone with the whole history (fetch-depth: 0)", name, howToFetch(name))
	}
	return fmt.Errorf("git does not know the revision %q; check its spelling, or fetch it", name)
}

var objectName = regexp.MustCompile(`^[0-9a-f]{40,64}$`)

// howToFetch names the ref to store, since a clone of one branch stores no other by itself.
func howToFetch(name string) string {
	branch, isRemote := strings.CutPrefix(name, "origin/")
	switch {
	case strings.ContainsAny(name, "~^"):
		return `"git fetch --unshallow"`
	case objectName.MatchString(name):
		return fmt.Sprintf(`"git fetch origin %s"`, name)
	case isRemote:
		return fmt.Sprintf(`"git fetch origin %s:refs/remotes/%s"`, branch, name)
	}
	return fmt.Sprintf(`"git fetch origin %[1]s:%[1]s" (a tag: "git fetch origin tag %[1]s")`, name)
}

// newEntry takes a mode, a type, an object name and a size.
func newEntry(attributes []string) *entry {
	size, _ := strconv.ParseInt(attributes[3], 10, 64)
	modes := map[string]fs.FileMode{"120000": fs.ModeSymlink, "160000": fs.ModeDir}
	return &entry{mode: modes[attributes[0]], object: attributes[2], size: size}
}

func (r *revision) start() (err error) {
	if r.request, err = r.catFile.StdinPipe(); err != nil {
		return err
	}
	answer, err := r.catFile.StdoutPipe()
	if err != nil {
		return err
	}
	r.answer = bufio.NewReader(answer)
	return r.catFile.Start()
}

func (r *revision) blob(e *entry) ([]byte, error) {
	r.lock.Lock()
	defer r.lock.Unlock()
	if _, err := io.WriteString(r.request, e.object+"\n"); err != nil {
		return nil, err
	}
	if header, err := r.answer.ReadString('\n'); err != nil || !strings.Contains(header, " blob ") {
		return nil, fmt.Errorf("git cannot read the object %s", e.object)
	}
	data := make([]byte, e.size+1)
	_, err := io.ReadFull(r.answer, data)
	return data[:e.size], err
}
