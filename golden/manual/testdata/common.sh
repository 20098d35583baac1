# What the preparations of several pages share.

# Makes this host answer to ssh under the name web-1.
serve_as_web_1() {
	echo "127.0.0.1 localhost web-1 $(uname -n)" >/etc/hosts
	mkdir -p /run/sshd /root/.ssh
	ssh-keygen -A
	ssh-keygen -q -t ed25519 -N '' -f /root/.ssh/id_ed25519
	cp /root/.ssh/id_ed25519.pub /root/.ssh/authorized_keys
	echo "web-1 $(cat /etc/ssh/ssh_host_ed25519_key.pub)" >/etc/ssh/ssh_known_hosts
	/usr/sbin/sshd -D -e -o ListenAddress=127.0.0.1 >/var/log/sshd.log 2>&1 &
	until ssh web-1 true; do
		kill -0 $!
		sleep 0.05
	done
}

# Enters the example fleet, on a host that has had its script.
manage_web_1() {
	serve_as_web_1
	cd docs/examples/fleet || return
	datum compile --host web-1 | sh -s
}

commit_all() {
	export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
	git init --quiet
	git add --all
	git -c user.name=test -c user.email=test@example.com commit --quiet --message=change
}
