package container

import (
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// capabilities are Linux's, in the order of their bits.
var capabilities = strings.Fields(`CHOWN DAC_OVERRIDE DAC_READ_SEARCH FOWNER FSETID KILL SETGID SETUID SETPCAP LINUX_IMMUTABLE
	NET_BIND_SERVICE NET_BROADCAST NET_ADMIN NET_RAW IPC_LOCK IPC_OWNER SYS_MODULE SYS_RAWIO SYS_CHROOT SYS_PTRACE SYS_PACCT SYS_ADMIN
	SYS_BOOT SYS_NICE SYS_RESOURCE SYS_TIME SYS_TTY_CONFIG MKNOD LEASE AUDIT_WRITE AUDIT_CONTROL SETFCAP MAC_OVERRIDE MAC_ADMIN SYSLOG
	WAKE_ALARM BLOCK_SUSPEND AUDIT_READ PERFMON BPF CHECKPOINT_RESTORE`)

// defaultCapabilities are the ones that containerd grants.
const defaultCapabilities = 0xa80425fb

// procFiles is /proc, with only what shows the effect of a pod's spec. It tells of the container itself.
func (v view) procFiles() map[string]File {
	access := map[bool]string{true: "ro", false: "rw"}
	mounts := fmt.Sprintf("overlay / overlay %s,relatime 0 0\nproc /proc proc rw,nosuid,nodev,noexec,relatime 0 0\n", access[v.c.ReadOnly])
	for _, mount := range v.c.Mounts {
		mounts += fmt.Sprintf("/dev/vda1 %s ext4 %s,relatime 0 0\n", mount.Path, access[mount.ReadOnly])
	}

	security := securityOf(v.pod, v.c.Name)
	bounding, held, noNewPrivileges := capabilityBits(security), uint64(0), 0
	if v.c.root() {
		held = bounding
	}
	if allow := security.AllowPrivilegeEscalation; allow != nil && !*allow {
		noNewPrivileges = 1
	}
	status := fmt.Sprintf("Name:\t%s\nCapInh:\t%016x\nCapPrm:\t%016x\nCapEff:\t%016[3]x\nCapBnd:\t%016x\nNoNewPrivs:\t%d\n",
		path.Base(v.c.Args[0]), 0, held, bounding, noNewPrivileges)

	files := map[string]File{"/mounts": {Data: mounts}}
	for _, process := range []string{"/1", "/self"} {
		files[process], files[process+"/mounts"], files[process+"/status"] = File{Folder: true}, File{Data: mounts}, File{Data: status}
	}
	return files
}

func securityOf(pod *corev1.Pod, name string) *corev1.SecurityContext {
	all := slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers)
	for _, debugger := range pod.Spec.EphemeralContainers {
		all = append(all, corev1.Container(debugger.EphemeralContainerCommon))
	}
	for i := range all {
		if all[i].Name == name && all[i].SecurityContext != nil {
			return all[i].SecurityContext
		}
	}
	return &corev1.SecurityContext{}
}

// capabilityBits follows containerd: ALL is added and dropped first, and then single ones.
func capabilityBits(security *corev1.SecurityContext) uint64 {
	all, bits, wanted := uint64(1)<<len(capabilities)-1, uint64(defaultCapabilities), security.Capabilities
	switch {
	case security.Privileged != nil && *security.Privileged:
		return all
	case wanted == nil:
		return bits
	case slices.Contains(wanted.Drop, "ALL"):
		bits = 0
	case slices.Contains(wanted.Add, "ALL"):
		bits = all
	}
	for bit, name := range capabilities {
		if slices.Contains(wanted.Drop, corev1.Capability(name)) {
			bits &^= 1 << bit
		} else if slices.Contains(wanted.Add, corev1.Capability(name)) {
			bits |= 1 << bit
		}
	}
	return bits
}
