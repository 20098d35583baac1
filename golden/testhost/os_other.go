//go:build !linux

package testhost

import (
	"errors"
	"io/fs"
	"syscall"
)

// Hosts exist only on Linux. These stand-ins let the tests build elsewhere,
// where those that need a host are skipped before any of this is reached.

type sandbox struct{}

func startSandbox(string) (*sandbox, error)                { return nil, errors.ErrUnsupported }
func (*sandbox) stop()                                     {}
func (*sandbox) writtenDir() string                        { return "" }
func (*sandbox) enter(func() error) error                  { return errors.ErrUnsupported }
func sessionOf(uint32) *syscall.SysProcAttr                { return nil }
func killGroup(int)                                        {}
func identify(fs.FileInfo) (uid, gid uint32, inode uint64) { return 0, 0, 0 }
