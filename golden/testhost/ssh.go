package testhost

import (
	"net"

	"golang.org/x/crypto/ssh"
)

// Dial connects to an address on the host's own loopback.
func (h *Host) Dial(address string) (conn net.Conn, err error) {
	h.Do(func() error {
		conn, err = net.Dial("tcp4", address)
		return nil
	})
	return conn, err
}

// Admits reports whether the host's sshd lets a user run a command with a key.
func (h *Host) Admits(address, user string, key ssh.Signer) bool {
	h.t.Helper()
	conn, err := h.Dial(address)
	if err != nil {
		h.t.Fatalf("%v", err)
	}
	defer func() { _ = conn.Close() }()
	greeted := false
	transport, channels, requests, err := ssh.NewClientConn(conn, address, &ssh.ClientConfig{
		User: user, Auth: []ssh.AuthMethod{ssh.PublicKeys(key)},
		HostKeyCallback: func(string, net.Addr, ssh.PublicKey) error {
			greeted = true
			return nil
		},
	})
	if !greeted {
		h.t.Fatalf("sshd hung up before it saw the key: %v", err)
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
