echo "127.0.0.1 localhost $(uname -n)" >/etc/hosts
useradd --uid 1001 --create-home --shell /bin/bash --groups sudo --comment Alice alice
echo "alice:$(openssl passwd -6 example)" | chpasswd -e
install -d -o alice -g alice -m 700 /home/alice/.ssh
grep -o 'ssh-ed25519 .* alice@laptop' docs/examples/fleet/base/people.yaml |
	install -o alice -g alice -m 600 /dev/stdin /home/alice/.ssh/authorized_keys
