package terminal

import "testing"

// These tests hold what the tasks at https://kubernetes.io/docs/tasks/ expect to find in a container.

func (s *student) startPod(name, spec string) {
	s.t.Helper()
	s.write("pod.yaml", "{apiVersion: v1, kind: Pod, metadata: {name: "+name+"}, spec: {"+spec+"}}")
	s.expect("kubectl apply -f pod.yaml && kubectl wait --for=condition=Ready pod/"+name, 0)
}

func TestAPackageLastsUntilItsContainerRestarts(t *testing.T) {
	s := newStudent(t, confined)
	s.startPod("db", "containers: [{name: db, image: redis}]")
	s.expect("kubectl exec db -- bash -c ps", 127, "ps: command not found")
	s.expect("kubectl exec db -- bash -c 'apt-get update && apt-get install -y procps && ps aux'", 0, "1 root      0:00 redis-server")
	s.expect("kubectl exec db -- bash -c 'kill 99'", 1, "No such process")
	s.expect("kubectl exec db -- bash -c 'kill 1'; kubectl wait pod/db --for=jsonpath='{.status.containerStatuses[0].restartCount}'=1", 0)
	s.expect("kubectl wait --for=condition=Ready pod/db && kubectl exec db -- bash -c ps", 127, "ps: command not found")
}

func TestASecurityContextShowsInside(t *testing.T) {
	s := newStudent(t, confined)
	s.startPod("box", `securityContext: {fsGroup: 44}, volumes: [{name: v, emptyDir: {}}], containers: [
  {name: user, image: debian, args: [sleep, 1d], volumeMounts: [{name: v, mountPath: /v}], securityContext: {runAsUser: 33}},
  {name: root, image: debian, args: [sleep, 1d], securityContext: {capabilities: {drop: [ALL], add: [CHOWN, NET_ADMIN]}}}]`)
	s.expect("kubectl exec box -c user -- sh -c 'touch /v/new; ls -l /v; grep Cap /proc/1/status; apt update'", 100,
		" 33 44 0 new", "CapEff:\t0000000000000000", "CapBnd:\t00000000a80425fb", "Permission denied")
	s.exactly("kubectl exec box -c root -- grep CapEff /proc/1/status", "CapEff:\t0000000000001001\n")
	s.exactly(`kubectl exec box -c root -- sh -c 'echo "one\ntwo" | rev'`, "eno\nowt\n")
}

func TestRedisKeepsTheSettingsThatItStartedWith(t *testing.T) {
	s := newStudent(t, confined)
	s.startPod("db", `containers: [{name: db, image: redis, args: [sh, -c, "echo maxmemory 3kb > my.conf; exec redis-server my.conf"]}]`)
	s.exactly("kubectl exec db -- sh -c 'echo maxmemory 9kb > my.conf; redis-cli config get maxmemory'", "1) \"maxmemory\"\n2) \"3072\"\n")
}

func TestAnInitContainerDownloadsAPage(t *testing.T) {
	s := newStudent(t, confined)
	s.startPod("web", `volumes: [{name: v, emptyDir: {}}],
  initContainers: [{name: get, image: busybox, args: [wget, -O, /v/index.html, "http://info.cern.ch"], volumeMounts: [{name: v, mountPath: /v}]}],
  containers: [{name: web, image: nginx, volumeMounts: [{name: v, mountPath: /usr/share/nginx/html}]}]`)
	s.expect("kubectl exec web -- curl -s localhost", 0, "stands in for the real one")
}

func TestAClientPromptsWhenItIsAttachedTo(t *testing.T) {
	s := newStudent(t, confined)
	s.expect("kubectl run db --image=redis --port=6379 --expose && kubectl wait --for=condition=Ready pod/db", 0)
	s.expect("echo ping | kubectl run -i --rm client --image=redis --restart=Never -- redis-cli -h db", 0, "PONG")
}

func TestANodeHasFolders(t *testing.T) {
	s := newStudent(t, confined)
	s.startPod("box", `nodeName: worker-2, volumes: [{name: v, hostPath: {path: /}}],
  containers: [{name: box, image: busybox, args: [sleep, 1d], volumeMounts: [{name: v, mountPath: /host}]}]`)
	s.exactly("kubectl exec box -- sh -c 'mkdir /host/mnt/data && cat /host/etc/hostname'", "worker-2\n")
}
