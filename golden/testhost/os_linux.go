package testhost

import (
	"io/fs"
	"syscall"
)

// sessionOf gives a command its user and a process group that killGroup can end.
func sessionOf(uid uint32) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Credential: &syscall.Credential{Uid: uid, Gid: uid}}
}

func killGroup(pid int) {
	_ = syscall.Kill(-pid, syscall.SIGKILL) // it may just have ended by itself
}

func identify(info fs.FileInfo) (uid, gid uint32, inode uint64) {
	stat, ok := info.Sys().(*syscall.Stat_t)
	if !ok {
		return 0, 0, 0
	}
	return stat.Uid, stat.Gid, stat.Ino
}
