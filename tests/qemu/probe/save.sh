#!/bin/sh
# In the guest: saves a disk list as Zandar's user. Each number gives other tags, over several sectors.
for disk in $(seq 24); do
  printf '%d,04:%02x:00:00:00:%02x:%02x\n' "$disk" "$1" "$disk" 1 "$disk" "$1" "$disk" 2 "$disk" "$1" "$disk" 3
done | setpriv --reuid=zandar --regid=zandar --init-groups /opt/zandar/bin/python \
  -c 'import sys, firmware.home.save_service as s; s.request("disks.csv", sys.stdin.buffer.read())'
