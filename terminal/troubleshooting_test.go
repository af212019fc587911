package terminal

import (
	"strings"
	"testing"
	"time"

	"glassplane/sim"
)

// eventually repeats a script, with the cluster run further ahead each time, until it shows every part.
func (s *student) eventually(script string, parts ...string) {
	s.t.Helper()
	var screen string
	for span := 7 * time.Second; span < 20*time.Minute; span += span / 2 {
		if err := s.cluster.Update(func(c *sim.Cluster) error { c.RunFor(span); return nil }); err != nil {
			s.t.Fatal(err)
		}
		screen, _ = s.run(script)
		words := strings.Join(strings.Fields(screen), " ")
		shown := true
		for _, part := range parts {
			shown = shown && strings.Contains(words, part)
		}
		if shown {
			return
		}
	}
	s.t.Fatalf("$ %s\n--- got\n%s--- want %q", script, screen, parts)
}

func webPod(spec, container string) string {
	return `kubectl apply -f - <<'END'
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}}, strategy: {type: Recreate},
  template: {metadata: {labels: {app: web}}, spec: {` + spec + ` containers: [{name: web, ` + container + `}]}}}}
END
`
}

// Each trouble is caused, seen and mended with nothing but manifests and the commands that a student would type.
func TestTroubleShowsItsCauseAndEndsWhenItIsMended(t *testing.T) {
	const (
		nginx    = "image: 'nginx:1.27'"
		describe = "kubectl get pods; kubectl describe pods -l app=web"
		client   = "kubectl run client --image=curlimages/curl --command -- sleep infinity\n"
		curl     = "kubectl exec client -- curl -sS -m 1 web"
		account  = " --as=system:serviceaccount:default:default"
	)
	healthy := webPod("", nginx)
	for _, trouble := range []struct {
		name, cause, look string
		symptoms          []string
		mend              string
		// recovered is what look shows in the end. Without it, the pod must be running and ready.
		recovered string
	}{
		{
			"Forbidden", healthy, "kubectl get pods" + account, []string{`cannot list resource "pods"`},
			"kubectl create rolebinding look --clusterrole=view --serviceaccount=default:default", "1/1 Running",
		},
		{
			"refused by admission",
			"kubectl label namespace default pod-security.kubernetes.io/enforce=baseline\n" + webPod("", nginx+", securityContext: {privileged: true}"),
			"kubectl describe replicasets", []string{"FailedCreate", `violates PodSecurity "baseline:latest"`}, healthy, "",
		},
		{"Pending for resources", webPod("", nginx+", resources: {requests: {cpu: 9}}"), describe, []string{"0/1 Pending", "3 Insufficient cpu"}, healthy, ""},
		{
			"Pending for a taint", "kubectl taint nodes --all closed:NoSchedule\n" + healthy, describe, []string{"0/1 Pending", "4 node(s) had untolerated taint"},
			webPod("tolerations: [{key: closed, operator: Exists}],", nginx), "",
		},
		{
			"Pending for a claim",
			`echo '{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: manual, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}' | yaml` + "\n" +
				webPod("volumes: [{name: data, persistentVolumeClaim: {claimName: data}}],", nginx),
			describe, []string{"0/1 Pending", "unbound immediate PersistentVolumeClaims"},
			`echo '{apiVersion: v1, kind: PersistentVolume, metadata: {name: disk}, spec: {storageClassName: manual, accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /mnt}}}' | yaml`, "",
		},
		{
			"ContainerCreating", webPod("volumes: [{name: site, configMap: {name: site}}],", nginx+", volumeMounts: [{name: site, mountPath: /site}]"),
			describe, []string{"0/1 ContainerCreating", `configmap "site" not found`}, "kubectl create configmap site", "",
		},
		{"ImagePullBackOff", webPod("", "image: ngnix"), describe, []string{"0/1 ImagePullBackOff", "Error: ErrImagePull"}, healthy, ""},
		{
			"CreateContainerConfigError", webPod("", nginx+", envFrom: [{secretRef: {name: db}}]"),
			describe, []string{"0/1 CreateContainerConfigError", `secret "db" not found`}, "kubectl create secret generic db", "",
		},
		{
			"Init:0/1", webPod(`initContainers: [{name: wait, image: busybox, command: [sh, -c, 'until nslookup db.default.svc.cluster.local; do sleep 2; done']}],`, nginx),
			"kubectl get pods; kubectl logs deploy/web -c wait", []string{"0/1 Init:0/1", "NXDOMAIN"}, "kubectl create service clusterip db --tcp=5432", "",
		},
		{
			"Init:CrashLoopBackOff", webPod(`initContainers: [{name: check, image: busybox, command: [cat, /licence]}],`, nginx),
			"kubectl get pods; kubectl logs deploy/web -c check", []string{"0/1 Init:CrashLoopBackOff", "No such file or directory"}, healthy, "",
		},
		{
			"CrashLoopBackOff", webPod("", "image: 'postgres:17'"), "kubectl get pods; kubectl logs deploy/web --previous",
			[]string{"0/1 CrashLoopBackOff", "POSTGRES_PASSWORD"}, "kubectl set env deploy/web POSTGRES_PASSWORD=example", "",
		},
		{
			"OOMKilled", webPod("", "image: polinux/stress, command: [stress, --vm, '1', --vm-bytes, 250M], resources: {limits: {memory: 100Mi}}"),
			describe, []string{"Reason: OOMKilled Exit Code: 137"}, "kubectl set resources deploy/web --limits=memory=300Mi", "",
		},
		{
			"restarted by liveness", webPod("", nginx+", livenessProbe: {httpGet: {path: /healthz, port: 80}}"), describe,
			[]string{"Liveness probe failed: HTTP probe failed with statuscode: 404", "failed liveness probe, will be restarted"},
			webPod("", nginx+", livenessProbe: {httpGet: {path: /, port: 80}}"), "",
		},
		{
			"Running but not Ready", webPod("", nginx+", readinessProbe: {tcpSocket: {port: 8080}}"), describe,
			[]string{"0/1 Running", "Readiness probe failed", "connection refused"}, webPod("", nginx+", readinessProbe: {tcpSocket: {port: 80}}"), "",
		},
		{
			"Service without endpoints", healthy + client + "kubectl expose deploy/web --port=80 --selector=app=wbe", curl, []string{"curl: (7)"},
			"kubectl set selector service web app=web", "Welcome to nginx",
		},
		{
			"wrong targetPort", healthy + client + "kubectl expose deploy/web --port=80 --target-port=8080", curl, []string{"curl: (7)"},
			`kubectl patch service web -p '{"spec":{"ports":[{"port":80,"targetPort":80}]}}'`, "Welcome to nginx",
		},
		{
			"blocked by NetworkPolicy", healthy + client + "kubectl expose deploy/web --port=80\n" +
				`echo '{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: friends}, spec: {podSelector: {}, ingress: [{from: [{podSelector: {matchLabels: {friend: "yes"}}}]}]}}' | yaml`,
			curl, []string{"curl: (28)"}, "kubectl label pod client friend=yes", "Welcome to nginx",
		},
		{
			"stuck in Terminating",
			`echo '{apiVersion: v1, kind: Pod, metadata: {name: held, finalizers: [example.com/hold]}, spec: {nodeSelector: {place: nowhere}, containers: [{name: web, image: nginx}]}}' | yaml; kubectl delete pod held --wait=false`,
			"kubectl get pods", []string{"held 0/1 Terminating"}, `kubectl patch pod held --type=merge -p '{"metadata":{"finalizers":null}}'`, "No resources found",
		},
	} {
		t.Run(trouble.name, func(t *testing.T) {
			s := newStudent(t, confined)
			s.expect("set -e; yaml() { kubectl apply -f -; }\n"+trouble.cause+"\nset +e", 0)
			s.eventually(trouble.look, trouble.symptoms...)
			s.expect(trouble.mend, 0)
			if trouble.recovered != "" {
				s.eventually(trouble.look, trouble.recovered)
			} else {
				s.eventually("kubectl get deployment web", "web 1/1 1 1")
			}
		})
	}
}
