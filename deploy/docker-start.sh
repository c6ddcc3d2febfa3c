#!/bin/sh
# Docker restarts a container at once, and Discord resets a token after 1,000 logins in a day. So
# after a failure this waits 90 seconds before it exits. It passes `docker stop` on to the bot.
[ $# -gt 0 ] && exec backgammon-bot "$@"

trap 'stopping=1; kill "$child" 2>/dev/null' TERM INT
backgammon-bot &
child=$!
wait "$child"
status=$?
if [ -n "$stopping" ]; then
    wait "$child"
    exit
fi
sleep 90 &
child=$!
wait "$child"
exit "$status"
