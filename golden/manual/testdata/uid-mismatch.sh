serve_as_web_1
cd docs/examples/fleet || exit
useradd --uid 1500 --create-home bob
datum compile --host web-1 -o /root/web-1.sh
sh /root/web-1.sh || [ $? = 2 ]
install -o bob /dev/null /var/tmp/report.csv
cd /root || exit
