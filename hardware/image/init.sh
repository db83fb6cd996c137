#!/busybox sh
# The whole initramfs: Debian's kernel needs modules before it can read the SD card.
# If this script ends, the kernel panics, and `panic=` starts the board again.
set -e

/busybox mount -t devtmpfs devtmpfs /dev
for module in /modules/*; do
  /busybox insmod "$module"
done

tries=600
until [ -b /dev/mmcblk0p2 ]; do
  [ $((tries -= 1)) -gt 0 ]
  /busybox sleep 0.05
done
/busybox mount -t squashfs -o ro,nosuid /dev/mmcblk0p2 /root

home=/dev/mmcblk0p3

# A save that was cut short leaves this flag set, and may leave a name whose clusters are free. Linux would
# then refuse every later save. Otherwise nothing is written.
flags=$(/busybox od -An -tu1 -j37 -N1 "$home") || flags=0
if [ $((flags & 1)) = 1 ]; then
  /busybox mount -o bind /dev /root/dev
  /busybox timeout 60 /busybox chroot /root /usr/sbin/fsck.fat -a "$home" || true
  /busybox umount -l /root/dev
fi

# Here, and not in fstab: systemd would wait for udev to find the partition, and for a time-out if it has gone.
/busybox mount -t vfat -o ro,nosuid,nodev,noexec,umask=022 "$home" /root/zandar ||
  echo "The partition ZANDAR cannot be read, so the default settings are used."

/busybox mount -o move /dev /root/dev
exec /busybox switch_root /root /sbin/init
