package files

import (
	"fmt"
	"net"
	"slices"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"datum/golden/check"
	"datum/golden/declare"
	"datum/golden/testhost"
)

// sshd is a real server on a host's own loopback.
type sshd struct {
	host    *testhost.Host
	address string
}

func startSSHD(t *testing.T, h *testhost.Host, port int, usePAM string) sshd {
	t.Helper()
	server := sshd{h, fmt.Sprint("127.0.0.1:", port)}
	h.Sh("mkdir -p /run/sshd")
	process := h.Start(testhost.Command{Args: []string{
		h.Need("sshd"), "-D", "-e", "-f", "/dev/null", "-h", "/etc/ssh/ssh_host_ed25519_key", "-o", "ListenAddress=" + server.address,
		"-o", "UsePAM=" + usePAM, "-o", "AuthorizedKeysFile=.ssh/authorized_keys /etc/ssh/keys/%u",
	}})
	for range 1000 {
		if conn, err := server.dial(); err == nil {
			_ = conn.Close()
			return server
		}
		if process.EndsWithin(20 * time.Millisecond) {
			break
		}
	}
	t.Fatalf("sshd does not listen: %v", process.Kill())
	return server
}

func (s sshd) dial() (conn net.Conn, err error) {
	s.host.Do(func() error {
		conn, err = net.Dial("tcp4", s.address)
		return nil
	})
	return conn, err
}

// admits reports whether a key lets a user run a command.
func (s sshd) admits(t *testing.T, user string, k key) bool {
	t.Helper()
	conn, err := s.dial()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	greeted := false
	transport, channels, requests, err := ssh.NewClientConn(conn, s.address, &ssh.ClientConfig{
		User: user, Auth: []ssh.AuthMethod{ssh.PublicKeys(k)},
		HostKeyCallback: func(string, net.Addr, ssh.PublicKey) error {
			greeted = true
			return nil
		},
	})
	if !greeted {
		t.Fatalf("sshd hung up before it saw the key: %v", err)
	}
	if err != nil {
		return false
	}
	session, err := ssh.NewClient(transport, channels, requests).NewSession()
	if err != nil {
		return false
	}
	output, err := session.Output("id -un")
	return err == nil && string(output) == user+"\n"
}

func TestLoggingIn(t *testing.T) {
	t.Parallel()
	person := func(fields ...string) testhost.Script {
		return testhost.Compile(t, declare.User("alice", append(fields, "createHome: true", "shell: /bin/sh")...))
	}
	steps := []struct {
		name           string
		script         testhost.Script
		exit           int
		admits, denies []key
	}{
		{name: "created", script: person(keys(firstKey, secondKey)), admits: []key{firstKey}},
		{name: "locked", script: person(keys(firstKey, secondKey), "locked: true"), denies: []key{firstKey}},
		{name: "unlocked", script: person(keys(firstKey, secondKey), "locked: false"), admits: []key{firstKey}},
		{
			name: "a key removed while another field fails", script: person(keys(secondKey), "groups: [nosuch]"),
			exit: check.ExitFailed, admits: []key{secondKey}, denies: []key{firstKey},
		},
		{name: "keys outside the home", script: person(keys(firstKey), "authorizedKeysFile: /etc/ssh/keys/alice"), admits: []key{firstKey}},
	}
	testhost.DebianMatrix(t, func(t *testing.T, h *testhost.Host) {
		given(h, "mkdir /etc/ssh/keys")
		servers := map[string]sshd{"on": startSSHD(t, h, 2201, "yes"), "off": startSSHD(t, h, 2202, "no")}
		for _, step := range steps {
			check.Exit(t, h.Script(step.script), step.exit)
			for pam, server := range servers {
				for i, k := range slices.Concat(step.admits, step.denies) {
					if want := i < len(step.admits); server.admits(t, "alice", k) != want {
						t.Errorf("%s, PAM %s: want admitted to be %t for %s", step.name, pam, want, k.line)
					}
				}
			}
		}
	})
}
