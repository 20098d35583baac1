#!/bin/sh
# Stands in front of every tool. With $SPOIL set it numbers and logs the call,
# and if that is the one which $SPOIL names, spoils it as $SPOIL_BY says.
# shellcheck disable=SC2154
[ -n "${SPOIL-}" ] || exec "$real" "$@"

# The planner starts at the same moment as another awk, with more arguments.
kind=${0##*/}
[ "$kind" != awk ] || kind=awk$#
calls=/run/testhost/calls
echo "$kind $$" >>"$calls"
number=0
while read -r logged process; do
	[ "$logged" != "$kind" ] || number=$((number + 1))
	[ "$logged $process" != "$kind $$" ] || break
done <"$calls"

# What a tool starts for its own ends is not the script's command.
spoilt=$SPOIL
case ${0##*/} in
awk | env | timeout | xargs) ;;
*) unset SPOIL ;;
esac
[ "$spoilt" = "$kind#$number" ] || exec "$real" "$@"

echo "$*" >/run/testhost/spoilt
case $SPOIL_BY in
failing)
	echo "${0##*/}: Input/output error" >&2
	exit 1
	;;
dying)
	"$real" "$@" >/run/testhost/output
	head -c "$(($(wc -c </run/testhost/output) / 2))" /run/testhost/output
	kill -KILL $$
	;;
killing-after) "$real" "$@" ;;
esac
# The run leads a session of its own. Under timeout, this is in a second group.
read -r _ _ _ _ _ session _ </proc/$$/stat
[ "$session" -gt 1 ] && kill -KILL "-$session" 0
