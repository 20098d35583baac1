//go:build !linux

package testhost

import "errors"

func childNamed(int, string) int             { return 0 }
func (*sandbox) guest(int) (*sandbox, error) { return nil, errors.ErrUnsupported }
func terminate(int)                          {}
