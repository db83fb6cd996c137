#!/bin/sh
# In the guest: prints what the service has said since it last started.
# One journalctl follows it, since starting one for each look would starve the emulated loop.
run=$(readlink /run/systemd/units/invocation:zandar.service)
log=/run/log-$run
if [ ! -e "$log" ]; then
  set -- --output=cat --no-tail --cursor-file="$log.cursor" _SYSTEMD_INVOCATION_ID="$run"
  journalctl "$@" >"$log"
  journalctl "$@" --follow >>"$log" &
fi
cat "$log"
