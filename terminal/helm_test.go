package terminal

import "testing"

func TestHelm(t *testing.T) {
	s := newStudent(t, confined)
	s.exactly("helm create site; ls site", "Creating site\nChart.yaml\ntemplates\nvalues.yaml\n")
	s.expect("helm lint site", 0, "0 chart(s) failed")
	s.expect("helm install shop ./site -n shop --create-namespace --set image.tag=1.27", 0, "STATUS: deployed", "REVISION: 1")
	s.expect("helm package site && echo 'replicaCount: 3' | helm upgrade shop site-0.1.0.tgz -n shop -f -", 0, "/home/student/site-0.1.0.tgz", "REVISION: 2")
	s.exactly("kubectl get deployment shop-site -n shop -o jsonpath={.spec.replicas}", "3")
	s.expect("kubectl config set-context --current --namespace=shop; helm rollback shop 1 && helm history shop", 0, "Rollback to 1")
	s.expect("helm list --kube-as-user=nobody", 1, "forbidden")
	s.exactly("helm uninstall shop; kubectl get deployments -o name", "release \"shop\" uninstalled\n")
	s.expect("helm install db bitnami/redis", 1, "is not in your workspace")
	s.expect("helm --help", 0, "The Kubernetes package manager")
}
