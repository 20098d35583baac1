#!/bin/sh
# Gives a throw-away host the accounts that years of hurried work leave behind.
: "${hash:?}" "${good_key:?}" "${weak_key:?}" "${weaker_key:?}"

# give_keys USER LINE...
give_keys() {
	owner=$1
	folder=$(getent passwd "$owner" | cut -d: -f6)/.ssh
	shift
	mkdir -p "$folder"
	printf '%s\n' "$@" >"$folder/authorized_keys"
	chmod 700 "$folder"
	chmod 600 "$folder/authorized_keys"
	chown -R "$owner" "$folder"
}

# by_hand NAME REST_OF_THE_ROW, with printf's escapes
by_hand() {
	printf '%s:%b\n' "$1" "$2" >>/etc/passwd
	echo "$1:*:20000:0:99999:7:::" >>/etc/shadow
}

groupadd -g 3001 devs
groupadd -g 3002 -p "$hash" guarded
groupadd -g 3001 -o devs-too
groupadd -g 0 -o wheel0

useradd -m -u 2001 -G devs,adm -s /bin/bash -p "$hash" -c " Alice \"Al\" O'Neil #1, \$(id) \\ é,,," alice
chmod 700 /home/alice
give_keys alice '# laptop' "$good_key alice@laptop" '' "  command=\"echo \\\"a b\\\"\",no-pty $good_key backup$(printf '\r')"
useradd -m -g devs -p '*' -e 2031-05-04 -c 0640 bob
useradd -p "!$hash" -e 1 locked
useradd -p "!$hash" halflocked
useradd -p "$hash" -e 1 stopped
useradd -p "$hash" -e 2001-01-01 expired
useradd -p '*' -K PASS_MAX_DAYS=90 ageing
useradd -p '' open
useradd -o -u 0 -g 0 -d /root admin
useradd -o -u 2001 -g devs twin

for name in weak junk loose rootowned linked piped second commented; do
	useradd -m "$name"
	give_keys "$name" "$good_key"
done
give_keys weak "$good_key" "$weak_key" "$weaker_key"
give_keys junk "$hash" "$good_key" 'ssh-rsa cut-short'
give_keys commented "# $good_key"
chmod 644 /home/loose/.ssh/authorized_keys
chown -R root /home/rootowned
ln -sf /etc/shadow /home/linked/.ssh/authorized_keys
rm /home/piped/.ssh/authorized_keys
mkfifo /home/piped/.ssh/authorized_keys
mv /home/second/.ssh/authorized_keys /home/second/.ssh/authorized_keys2

mkdir /srv/moved /srv/lodger /home/alice/nested
ln -s /srv/moved /home/moved
ln -s /srv/lodger /home/alice/link
useradd -d /home/moved moved
useradd -d /home/alice/link lodger
useradd -d /home/alice/nested nested
give_keys moved "$good_key"
give_keys lodger "$good_key"
useradd spaced
useradd split

by_hand latin 'x:4001:100:Ren\0351:/nowhere:/bin/sh'
by_hand escape 'x:4002:100:\0033[2J:/nowhere:/bin/sh'
by_hand braces 'x:4003:100:on {{ host }}:/nowhere:/bin/sh'
by_hand slip "x:4004:100:$hash:/nowhere:/bin/sh"
by_hand dos 'x:4005:100::/nowhere:/bin/sh\r'
by_hand groupless 'x:4006:4999::/home//groupless:'
by_hand unshadowed "$hash:4007:100::/nowhere:/bin/sh"
by_hand 'j@example.com' 'x:4008:100::/nowhere:/bin/sh'
by_hand alice 'x:4009:100:the second:/nowhere:/bin/sh'
by_hand shifted "x:$hash:100::/nowhere:/bin/sh"
printf '%s\n' '# a remark' '' 'shadowless:x:4010:100::/nowhere:/bin/sh' "short:$hash" '+@admins::::::' >>/etc/passwd
sed -i 's/^devs:.*/&, spaced,ghost/' /etc/group
printf '%s\n' 'domain users:x:4100:spaced' 'devs:x:3001:split' >>/etc/group
mkdir -p /etc/ssh/sshd_config.d
echo 'AuthorizedKeysFile .ssh/authorized_keys /etc/ssh/keys/%u' >/etc/ssh/sshd_config.d/keys.conf
