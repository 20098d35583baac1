echo "127.0.0.1 localhost $(uname -n)" >/etc/hosts
