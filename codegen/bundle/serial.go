package bundle

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
)

// CommitSerial returns the time of the commit that a git checkout is at, or nil
// if it has no commit yet.
func CommitSerial(ctx context.Context, checkout string) (*int64, error) {
	git := exec.CommandContext(ctx, "git", "-C", checkout, "log", "-1", "--no-show-signature", "--format=%ct", "--ignore-missing", "HEAD", "--")
	printed, err := git.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = errors.New(string(bytes.TrimSpace(failed.Stderr)))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot get the commit's time from git, so give --serial: %w", err)
	}
	if len(printed) == 0 {
		return nil, nil
	}
	serial, err := strconv.ParseInt(string(bytes.TrimSpace(printed)), 10, 64)
	return &serial, err
}
