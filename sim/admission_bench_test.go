package sim_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizerfactory"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	"k8s.io/kubernetes/pkg/apis/core"

	"glassplane/sim"
	"glassplane/sim/apiserver/admit"
	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/random"
	"glassplane/sim/trace"
)

// BenchmarkAdmitPod measures both phases of admission for a new pod, with no policy, webhook or quota.
func BenchmarkAdmitPod(b *testing.B) {
	e := &exchange.Exchange{Cluster: exchange.Cluster{Store: sim.New(sim.Options{}).Store(), Rand: new(random.New(1, 1))}}
	ctx, chain := exchange.Into(b.Context(), e), admit.New(authorizerfactory.NewAlwaysDenyAuthorizer())
	interfaces, v1 := admission.NewObjectInterfacesFromScheme(legacyscheme.Scheme), corev1.SchemeGroupVersion
	b.ReportAllocs()
	for b.Loop() {
		e.Record = trace.Request{}
		e.Enter(trace.MutatingAdmission)
		pod := &core.Pod{Spec: core.PodSpec{Containers: []core.Container{{Name: "app", Image: "nginx"}}}}
		request := admission.NewAttributesRecord(pod, nil, v1.WithKind("Pod"), "default", "web", v1.WithResource("pods"), "",
			admission.Create, &metav1.CreateOptions{}, false, &user.DefaultInfo{Name: "admin"})
		if err := chain.Admit(ctx, request, interfaces); err != nil {
			b.Fatal(err)
		}
		if err := chain.Validate(ctx, request, interfaces); err != nil {
			b.Fatal(err)
		}
	}
}
