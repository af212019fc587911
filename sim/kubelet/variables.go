package kubelet

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	podresource "k8s.io/kubernetes/pkg/api/v1/resource"
	"k8s.io/kubernetes/pkg/fieldpath"
	"k8s.io/kubernetes/pkg/kubelet/envvars"
	"k8s.io/kubernetes/third_party/forked/golang/expansion"
	"k8s.io/utils/ptr"

	"glassplane/sim/container"
	"glassplane/sim/images"
	"glassplane/sim/network"
	"glassplane/sim/store"
)

const (
	// The shell holds a thousand variables, and a script needs some of its own.
	variablesMax = 900
	linksMax     = 400
)

var errTooManyVariables = fmt.Errorf("a container has at most %d variables, of %d KiB together (the sandbox's limit, not Kubernetes')",
	variablesMax, container.SpecBytesMax>>10)

type variables map[string]string

func (v variables) list() []string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(v)) {
		pairs = append(pairs, name+"="+v[name])
	}
	return pairs
}

// expandAll replaces each $(NAME) that is known. It stops doing so once the result is too long to be run.
func (v variables) expandAll(texts []string) []string {
	expanded, room, mapping := make([]string, len(texts)), container.SpecBytesMax, expansion.MappingFuncFor(v)
	for i, text := range texts {
		expanded[i] = expansion.Expand(text, func(name string) (value string) {
			if room >= 0 {
				value = mapping(name)
				room -= len(value)
			}
			return value
		})
	}
	return expanded
}

// environment returns a container's variables, which are fixed from its start.
func (w *podWorker) environment(c podContainer, image *images.Image) (variables, error) {
	env, size := w.serviceLinks(), 0
	set := func(name, value string) error {
		if env[name], size = value, size+len(name)+len(value); size > container.SpecBytesMax || len(env) > variablesMax {
			return errTooManyVariables
		}
		return nil
	}
	for _, from := range c.EnvFrom {
		var source keySource
		if ref := from.ConfigMapRef; ref != nil {
			source = w.configMap(ref.Name, ref.Optional)
		} else if ref := from.SecretRef; ref != nil {
			source = w.secret(ref.Name, ref.Optional)
		}
		data, err := source.read()
		for key, file := range data {
			if err == nil {
				err = set(from.Prefix+key, file.Data)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	for _, variable := range c.Env {
		value, found, err := env.expandAll([]string{variable.Value})[0], true, error(nil)
		if variable.ValueFrom != nil {
			value, found, err = w.valueFrom(c, variable.ValueFrom)
		}
		if err == nil && found {
			err = set(variable.Name, value)
		}
		if err != nil {
			return nil, err
		}
	}
	all := variables{"PATH": "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "HOSTNAME": network.Hostname(w.pod)}
	maps.Copy(all, image.Env)
	maps.Copy(all, env)
	return all, nil
}

// serviceLinks returns the variables for the API server and for the Services that exist now.
func (w *podWorker) serviceLinks() variables {
	services := []*corev1.Service{store.Get[*corev1.Service](w.Store, metav1.NamespaceDefault, "kubernetes")}
	if ptr.Deref(w.pod.Spec.EnableServiceLinks, true) {
		services = append(services, store.List[*corev1.Service](w.Store, w.pod.Namespace)...)
	}
	links := variables{}
	for _, service := range services {
		if service == nil || len(service.Spec.Ports) == 0 || len(links)+5*len(service.Spec.Ports) > linksMax {
			continue
		}
		for _, link := range envvars.FromServices([]*corev1.Service{service}) {
			links[link.Name] = link.Value
		}
	}
	return links
}

func (w *podWorker) valueFrom(c podContainer, from *corev1.EnvVarSource) (value string, found bool, err error) {
	var source keySource
	var key string
	switch {
	case from.ConfigMapKeyRef != nil:
		source, key = w.configMap(from.ConfigMapKeyRef.Name, from.ConfigMapKeyRef.Optional), from.ConfigMapKeyRef.Key
	case from.SecretKeyRef != nil:
		source, key = w.secret(from.SecretKeyRef.Name, from.SecretKeyRef.Optional), from.SecretKeyRef.Key
	case from.FileKeyRef != nil:
		return "", false, fmt.Errorf("the sandbox does not simulate fileKeyRef, which asks for %s", from.FileKeyRef.Key)
	default:
		value, err = w.downward(c.Name, from.FieldRef, from.ResourceFieldRef)
		return value, true, err
	}
	data, err := source.read()
	file, found := data[key]
	if err == nil && !found && !source.optional {
		err = fmt.Errorf("couldn't find key %s in %s %s/%s", key, source.key.Kind, source.key.Namespace, source.key.Name)
	}
	return file.Data, found, err
}

// downward returns one value of the downward API.
func (w *podWorker) downward(own string, field *corev1.ObjectFieldSelector, amount *corev1.ResourceFieldSelector) (string, error) {
	if amount != nil {
		if amount.ContainerName != "" {
			own = amount.ContainerName
		}
		return podresource.ExtractResourceValueByContainerNameAndNodeAllocatable(amount, w.pod, own, w.node.Status.Allocatable)
	}
	switch path := ptr.Deref(field, corev1.ObjectFieldSelector{}).FieldPath; {
	case path == "spec.nodeName":
		return w.Node, nil
	case path == "spec.serviceAccountName":
		return w.pod.Spec.ServiceAccountName, nil
	case strings.HasPrefix(path, "status.hostIP"):
		return w.hostIP(), nil
	case strings.HasPrefix(path, "status.podIP"):
		return w.pod.Status.PodIP, nil
	default:
		return fieldpath.ExtractFieldPathAsString(w.pod, path)
	}
}

// keySource is a ConfigMap or a Secret that a pod names.
type keySource struct {
	key      store.Key
	optional bool
	entry    *store.Entry
}

func (w *podWorker) configMap(name string, optional *bool) keySource {
	key := store.KeyFor[*corev1.ConfigMap](w.pod.Namespace, name)
	return keySource{key, ptr.Deref(optional, false), w.Store.Entry(key)}
}

func (w *podWorker) secret(name string, optional *bool) keySource {
	key := store.KeyFor[*corev1.Secret](w.pod.Namespace, name)
	return keySource{key, ptr.Deref(optional, false), w.Store.Entry(key)}
}

// read returns the keys, or the API's words for an object that is needed and absent.
func (s keySource) read() (map[string]container.File, error) {
	if s.entry == nil {
		if s.optional {
			return nil, nil
		}
		return nil, fmt.Errorf("%s %q not found", strings.ToLower(s.key.Kind), s.key.Name)
	}
	files := map[string]container.File{}
	var binary map[string][]byte
	switch object := s.entry.Object.(type) {
	case *corev1.Secret:
		binary = object.Data
	case *corev1.ConfigMap:
		binary = object.BinaryData
		for key, text := range object.Data {
			files[key] = container.File{Data: text}
		}
	}
	for key, data := range binary {
		files[key] = container.FileOf(data)
	}
	return files, nil
}
