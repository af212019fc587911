// Package serviceaccount gives every namespace what its pods need to call the API server:
// a default ServiceAccount and the cluster's root certificate. It also fills in token Secrets.
package serviceaccount

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"glassplane/sim/control"
	"glassplane/sim/store"
)

const (
	defaultAccount = "default"
	rootCAName     = "kube-root-ca.crt"
	rootCANote     = "Contains a CA bundle that can be used to verify the kube-apiserver when using internal endpoints such as the internal service IP " +
		"or kubernetes.default.svc. No other usage is guaranteed across distributions of Kubernetes clusters."
)

// Components returns the three controllers.
func Components() []control.Component {
	return []control.Component{
		{
			Name: "serviceaccount-controller", Process: control.ControllerManager, User: control.ServiceAccount("service-account-controller"),
			Watch: inEveryNamespace[*corev1.ServiceAccount](defaultAccount), Reconcile: reconcileAccount,
		},
		{
			Name: "root-ca-cert-publisher", Process: control.ControllerManager,
			Watch: inEveryNamespace[*corev1.ConfigMap](rootCAName), Reconcile: reconcileRootCA,
		},
		{
			Name: "token-controller", Process: control.ControllerManager, User: "system:kube-controller-manager",
			Watch: watchTokens, Reconcile: reconcileToken,
		},
	}
}

// inEveryNamespace wakes the object of that name when it or its namespace changes.
func inEveryNamespace[T store.Object](name string) func(*control.Watcher, store.Event) {
	return func(w *control.Watcher, event store.Event) {
		if namespace, ok := event.New.(*corev1.Namespace); ok {
			w.Wake(store.KeyFor[T](namespace.Name, name))
		} else if _, ok := event.Latest().(T); ok && event.Key.Name == name {
			w.Wake(event.Key)
		}
	}
}

func isActive(c *control.Context, name string) bool {
	namespace := store.Get[*corev1.Namespace](c.Store, "", name)
	return namespace != nil && namespace.Status.Phase == corev1.NamespaceActive
}

func reconcileAccount(c *control.Context, key store.Key) error {
	if !isActive(c, key.Namespace) || c.Store.Entry(key) != nil {
		return nil
	}
	if err := c.Create(&corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}); err != nil {
		return err
	}
	c.Say("Create", "Created the ServiceAccount default in Namespace %s, for pods that name no other.", key.Namespace)
	return nil
}

func reconcileRootCA(c *control.Context, key store.Key) error {
	published, _ := c.Store.Object(key).(*corev1.ConfigMap)
	data := map[string]string{corev1.ServiceAccountRootCAKey: rootCertificate()}
	if !isActive(c, key.Namespace) || published != nil && maps.Equal(published.Data, data) {
		return nil
	}
	write := c.Update
	if published == nil {
		write, published = c.Create, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	}
	published = published.DeepCopy()
	published.Data = data
	metav1.SetMetaDataAnnotation(&published.ObjectMeta, "kubernetes.io/description", rootCANote)
	if err := write(published); err != nil {
		return err
	}
	c.Say("Publish", "Put the cluster's root certificate in Namespace %s, so that its pods can verify the API server.", key.Namespace)
	return nil
}
