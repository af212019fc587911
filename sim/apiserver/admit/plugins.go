package admit

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/initializer"
	"k8s.io/apiserver/pkg/admission/plugin/policy/matching"
	"k8s.io/apiserver/pkg/util/compatibility"
	"k8s.io/apiserver/pkg/util/feature"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/kubernetes/plugin/pkg/admission/certificates/approval"
	"k8s.io/kubernetes/plugin/pkg/admission/certificates/ctbattest"
	"k8s.io/kubernetes/plugin/pkg/admission/certificates/signing"
	"k8s.io/kubernetes/plugin/pkg/admission/certificates/subjectrestriction"
	"k8s.io/kubernetes/plugin/pkg/admission/defaulttolerationseconds"
	"k8s.io/kubernetes/plugin/pkg/admission/network/defaultingressclass"
	"k8s.io/kubernetes/plugin/pkg/admission/nodetaint"
	"k8s.io/kubernetes/plugin/pkg/admission/podresize"
	"k8s.io/kubernetes/plugin/pkg/admission/podtopologylabels"
	"k8s.io/kubernetes/plugin/pkg/admission/priority"
	"k8s.io/kubernetes/plugin/pkg/admission/runtimeclass"
	"k8s.io/kubernetes/plugin/pkg/admission/security/podsecurity"
	"k8s.io/kubernetes/plugin/pkg/admission/serviceaccount"
	"k8s.io/kubernetes/plugin/pkg/admission/storage/persistentvolume/resize"
	"k8s.io/kubernetes/plugin/pkg/admission/storage/storageclass/setdefault"
	"k8s.io/kubernetes/plugin/pkg/admission/storage/storageobjectinuseprotection"

	"glassplane/sim/apiserver/admit/lister"
	"glassplane/sim/apiserver/admit/policy"
	"glassplane/sim/apiserver/admit/webhook"
	"glassplane/sim/store"
)

var onWrite = admission.NewHandler(admission.Create, admission.Update)

// defaultPlugins follows AllOrderedPlugins in k8s.io/kubernetes/pkg/kubeapiserver/options.
func defaultPlugins(set *pluginSet) []plugin {
	factory, client := informersOn(&set.source), lister.EmptyClient()
	version := compatibility.DefaultBuildEffectiveVersion()
	setUp := initializer.New(client, nil, factory, set.authorizer, feature.DefaultFeatureGate, version, nil, nil)
	upstream := func(register func(*admission.Plugins), facts func(runtime.Object) []string) plugin {
		registry := admission.NewPlugins()
		register(registry)
		name := registry.Registered()[0]
		built, err := registry.InitPlugin(name, nil, setUp)
		utilruntime.Must(err)
		return plugin{Interface: built, name: name, facts: facts}
	}
	matcher := matching.NewMatcher(factory.Core().V1().Namespaces().Lister(), client)

	return []plugin{
		{name: "NamespaceLifecycle", Interface: namespaceLifecycle{}},
		{name: "LimitRanger", Interface: limitRanger{onWrite}},
		seeded(upstream(serviceaccount.Register, serviceAccountFacts)),
		upstream(nodetaint.Register, taintFacts),
		upstream(podsecurity.Register, nil),
		upstream(priority.Register, priorityFacts),
		upstream(defaulttolerationseconds.Register, tolerationFacts),
		upstream(setdefault.Register, storageClassFacts),
		upstream(storageobjectinuseprotection.Register, protectionFacts),
		upstream(resize.Register, nil),
		upstream(runtimeclass.Register, runtimeClassFacts),
		upstream(approval.Register, nil),
		upstream(signing.Register, nil),
		upstream(ctbattest.Register, nil),
		upstream(subjectrestriction.Register, nil),
		upstream(defaultingressclass.Register, ingressClassFacts),
		upstream(podtopologylabels.Register, topologyFacts),
		upstream(podresize.Register, nil),
		{name: "MutatingAdmissionPolicy", Interface: policy.Mutating{Matcher: matcher, Authorizer: set}, configurable: true},
		{name: "MutatingAdmissionWebhook", Interface: webhook.Mutating{Matcher: matcher, Authorizer: set}, configurable: true},
		{name: "ValidatingAdmissionPolicy", Interface: policy.Validating{Matcher: matcher, Authorizer: set}, configurable: true},
		{name: "ValidatingAdmissionWebhook", Interface: webhook.Validating{Matcher: matcher, Authorizer: set}, configurable: true},
		{name: "ResourceQuota", Interface: resourceQuota{onWrite}},
		{name: "The sandbox", Interface: sandboxLimits{onWrite}},
	}
}

// informersOn returns a factory that has an informer for each kind that upstream's plugins read.
func informersOn(source *lister.Source) informers.SharedInformerFactory {
	factory := informers.NewSharedInformerFactory(lister.EmptyClient(), 0)
	for _, example := range []runtime.Object{
		&corev1.Namespace{}, &corev1.Node{}, &corev1.Pod{}, &corev1.ServiceAccount{}, &networkingv1.IngressClass{},
		&nodev1.RuntimeClass{}, &schedulingv1.PriorityClass{}, &storagev1.StorageClass{},
	} {
		factory.InformerFor(example, func(kubernetes.Interface, time.Duration) cache.SharedIndexInformer {
			return source.Informer(store.KindOf(example).GroupKind())
		})
	}
	return factory
}
