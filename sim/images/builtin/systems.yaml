# Operating systems, which most other images are built from.
- names: [busybox, registry.k8s.io/busybox, registry.k8s.io/e2e-test-images/busybox, k8s.gcr.io/busybox, gcr.io/google-containers/busybox]
  tags: [1.21..1.45]
  size: 2200k
  cmd: [sh]
  files:
    /bin/: ""
    /dev/: ""
    /home/: ""
    /proc/: ""
    /root/: ""
    /sys/: ""
    /tmp/: ""
    /usr/bin/: ""
    /var/www/: ""
    /etc/passwd: |
      root:x:0:0:root:/root:/bin/sh
      nobody:x:65534:65534:nobody:/home:/bin/false
  commands: [
    "[", arp, ash, awk, base64, basename, bc, cat, chgrp, chmod, chown, clear, cmp, cp, cut, date, dd, df, diff, dirname, du, echo,
    egrep, env, expr, "false", fgrep, find, free, grep, gunzip, gzip, head, hexdump, hostname, id, ifconfig, ip, kill, killall, less,
    ln, ls, md5sum, mkdir, mkfifo, mktemp, more, mount, mv, nc, netstat, nl, nohup, nproc, nslookup, od, paste, pgrep, pidof, ping,
    pkill, printenv, printf, ps, pwd, readlink, realpath, rev, rm, rmdir, route, sed, seq, sh, sha1sum, sha256sum, shuf, sleep, sort,
    stat, su, sync, sysctl, tac, tail, tar, tee, telnet, test, time, timeout, top, touch, tr, traceroute, "true", umount, uname, uniq,
    unzip, uptime, usleep, vi, watch, wc, wget, which, whoami, xargs, xxd, "yes"]
  servers:
    httpd:
      foreground: f
      ignoresTerm: true
      memory: 200Ki
      options:
        port: {flags: [-p], default: "80"}
        root: {flags: [-h], default: .}

- names: [alpine]
  from: busybox
  tags: [3.1..3.30]
  size: 3800k
  cmd: [/bin/sh]
  commands: [apk, getent]
  servers: {httpd: null}
  files:
    /mnt/: ""
    /opt/: ""
    /var/log/: ""
    /var/www/: null
    /etc/os-release: |
      NAME="Alpine Linux"
      ID=alpine

- names: [bash]
  from: alpine
  tags: [3..6]
  size: 6M
  cmd: [bash]
  commands: [bash]

- names: [debian]
  tags: [8..15]
  size: 49M
  cmd: [bash]
  files:
    /bin/: ""
    /dev/: ""
    /home/: ""
    /lib/: ""
    /mnt/: ""
    /opt/: ""
    /proc/: ""
    /root/: ""
    /run/: ""
    /sbin/: ""
    /srv/: ""
    /sys/: ""
    /tmp/: ""
    /usr/bin/: ""
    /var/log/: ""
    /etc/os-release: |
      NAME="Debian GNU/Linux"
      ID=debian
    /etc/passwd: |
      root:x:0:0:root:/root:/bin/bash
      nobody:x:65534:65534:nobody:/nonexistent:/usr/sbin/nologin
  commands: [
    "[", apt, apt-get, awk, base64, basename, bash, cat, chgrp, chmod, chown, clear, cmp, cp, cut, dash, date, dd, df, diff, dirname,
    dpkg, du, echo, egrep, env, expr, "false", fgrep, find, getent, grep, gunzip, gzip, head, hostname, id, ln, ls, md5sum, mkdir,
    mkfifo, mktemp, more, mount, mv, nl, nohup, nproc, od, paste, perl, printenv, printf, pwd, readlink, realpath, rev, rm, rmdir, sed,
    seq, sh, sha1sum, sha256sum, shuf, sleep, sort, stat, su, sync, tac, tail, tar, tee, test, timeout, touch, tr, "true", umount,
    uname, uniq, wc, which, whoami, xargs, "yes"]

- names: [ubuntu]
  from: debian
  tags: [14..30]
  size: 30M
  cmd: [/bin/bash]
  commands: [free, kill, pgrep, pkill, ps, top, uptime, watch]
  files:
    /etc/os-release: |
      NAME="Ubuntu"
      ID=ubuntu

# What stands in for any image that is not known. It opens the ports that its pod names.
- names: [glassplane/generic]
  from: debian
  size: 60M
  cmd: [server]
  servers:
    server:
      memory: 4Mi
      cpu: 1m
      cpuPerRequest: 1ms
      shutdown: 500ms
      pages:
        "*": {body: "Hello from $(HOSTNAME)\n"}
      log:
        start: "Glassplane does not know this image, so a generic server stands in for it."
        access: $(date) $(client) "$(request)" $(status)
