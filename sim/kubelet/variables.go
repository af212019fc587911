package kubelet

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"glassplane/sim/store"
)

// missingVariable says what a container's environment needs that does not exist.
func (w *podWorker) missingVariable(c container) string {
	var problem string
	for _, source := range c.EnvFrom {
		if ref := source.ConfigMapRef; ref != nil {
			problem = cmp.Or(problem, missing[*corev1.ConfigMap](w, ref.Name, ref.Optional))
		}
		if ref := source.SecretRef; ref != nil {
			problem = cmp.Or(problem, missing[*corev1.Secret](w, ref.Name, ref.Optional))
		}
	}
	for _, variable := range c.Env {
		source := ptr.Deref(variable.ValueFrom, corev1.EnvVarSource{})
		if ref := source.ConfigMapKeyRef; ref != nil {
			problem = cmp.Or(problem, missingKey(w, ref.Name, ref.Key, ref.Optional, func(m *corev1.ConfigMap) map[string]string { return m.Data }))
		}
		if ref := source.SecretKeyRef; ref != nil {
			problem = cmp.Or(problem, missingKey(w, ref.Name, ref.Key, ref.Optional, func(s *corev1.Secret) map[string][]byte { return s.Data }))
		}
	}
	return problem
}

func missingKey[T store.Object, V any](w *podWorker, name, key string, optional *bool, data func(T) map[string]V) string {
	source := store.KeyFor[T](w.pod.Namespace, name)
	object, exists := w.Store.Object(source).(T)
	if !exists {
		return missing[T](w, name, optional)
	}
	if _, found := data(object)[key]; found || ptr.Deref(optional, false) {
		return ""
	}
	return fmt.Sprintf("couldn't find key %s in %s %s/%s", key, source.Kind, source.Namespace, name)
}
