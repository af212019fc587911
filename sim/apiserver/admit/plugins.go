package admit

import (
	"k8s.io/apiserver/pkg/admission"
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
	"k8s.io/kubernetes/plugin/pkg/admission/storage/persistentvolume/resize"
	"k8s.io/kubernetes/plugin/pkg/admission/storage/storageclass/setdefault"
	"k8s.io/kubernetes/plugin/pkg/admission/storage/storageobjectinuseprotection"
)

var onWrite = admission.NewHandler(admission.Create, admission.Update)

// defaultPlugins follows AllOrderedPlugins in k8s.io/kubernetes/pkg/kubeapiserver/options.
func defaultPlugins(v *view) []plugin {
	return []plugin{
		{name: "NamespaceLifecycle", Interface: namespaceLifecycle{}},
		{name: "LimitRanger", Interface: limitRanger{onWrite}},
		newServiceAccount(v),
		v.upstream(nodetaint.Register, taintFacts),
		newPodSecurity(v),
		v.upstream(priority.Register, priorityFacts),
		v.upstream(defaulttolerationseconds.Register, tolerationFacts),
		v.upstream(setdefault.Register, storageClassFacts),
		v.upstream(storageobjectinuseprotection.Register, protectionFacts),
		v.upstream(resize.Register, nil),
		v.upstream(runtimeclass.Register, runtimeClassFacts),
		v.upstream(approval.Register, nil),
		v.upstream(signing.Register, nil),
		v.upstream(ctbattest.Register, nil),
		v.upstream(subjectrestriction.Register, nil),
		v.upstream(defaultingressclass.Register, ingressClassFacts),
		v.upstream(podtopologylabels.Register, topologyFacts),
		v.upstream(podresize.Register, nil),
	}
}
