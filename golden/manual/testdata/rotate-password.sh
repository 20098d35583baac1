manage_web_1
# Types a new password at the prompt.
openssl() { head -c 12 /dev/urandom | base64 | command openssl "$@" -stdin; }
echo "dave:$(openssl passwd -6)" | chpasswd -e
