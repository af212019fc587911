package kubelet

import (
	"fmt"
	"hash/fnv"
	"maps"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/container"
)

// refreshTime is how long a volume lags behind its ConfigMap. A real one waits for the pod's next sync, up to a minute or so.
const refreshTime = 10 * time.Second

// projections returns the parts of a volume that shows objects of the API, whichever way it is written.
func projections(volume corev1.Volume) []corev1.VolumeProjection {
	switch {
	case volume.Projected != nil:
		return volume.Projected.Sources
	case volume.ConfigMap != nil:
		from := volume.ConfigMap
		return []corev1.VolumeProjection{{ConfigMap: &corev1.ConfigMapProjection{LocalObjectReference: from.LocalObjectReference, Items: from.Items, Optional: from.Optional}}}
	case volume.Secret != nil:
		from, name := volume.Secret, corev1.LocalObjectReference{Name: volume.Secret.SecretName}
		return []corev1.VolumeProjection{{Secret: &corev1.SecretProjection{LocalObjectReference: name, Items: from.Items, Optional: from.Optional}}}
	case volume.DownwardAPI != nil:
		return []corev1.VolumeProjection{{DownwardAPI: &corev1.DownwardAPIProjection{Items: volume.DownwardAPI.Items}}}
	}
	return nil
}

func (w *podWorker) sourceOf(part corev1.VolumeProjection) (source keySource, items []corev1.KeyToPath) {
	if part.ConfigMap != nil {
		return w.configMap(part.ConfigMap.Name, part.ConfigMap.Optional), part.ConfigMap.Items
	}
	if part.Secret != nil {
		return w.secret(part.Secret.Name, part.Secret.Optional), part.Secret.Items
	}
	return keySource{optional: true}, nil
}

// project writes a volume's files, and reports whether that changed them. After an error they are as they were.
func (w *podWorker) project(volume corev1.Volume) (bool, error) {
	parts, files := projections(volume), map[string]container.File{}
	for _, part := range parts {
		if err := w.addFiles(files, part); err != nil {
			return false, err
		}
		if len(files) > container.DiskFilesMax {
			return false, fmt.Errorf("a volume holds at most %d files (the sandbox's limit, not Kubernetes')", container.DiskFilesMax)
		}
	}
	return len(parts) > 0 && w.Runtime.Project(w.stored, volume.Name, files), nil
}

func (w *podWorker) addFiles(files map[string]container.File, part corev1.VolumeProjection) error {
	if token := part.ServiceAccountToken; token != nil {
		files[token.Path] = container.File{Token: token}
	}
	if part.DownwardAPI != nil {
		for _, item := range part.DownwardAPI.Items {
			value, err := w.downward("", item.FieldRef, item.ResourceFieldRef)
			if err != nil {
				return err
			}
			files[item.Path] = container.File{Data: value}
		}
	}
	source, items := w.sourceOf(part)
	data, err := source.read()
	if len(items) == 0 {
		maps.Copy(files, data)
	}
	for _, item := range items {
		switch file, found := data[item.Key]; {
		case found:
			files[item.Path] = file
		case err != nil || source.optional:
		case part.Secret != nil:
			return fmt.Errorf("references non-existent secret key: %s", item.Key)
		default:
			return fmt.Errorf("configmap references non-existent config key: %s", item.Key)
		}
	}
	return err
}

// fingerprint changes when something that the pod's volumes show does.
func (w *podWorker) fingerprint() string {
	hash := fnv.New64a()
	for _, volume := range w.pod.Spec.Volumes {
		for _, part := range projections(volume) {
			if source, _ := w.sourceOf(part); source.entry != nil {
				_, _ = fmt.Fprintln(hash, source.entry.Revision) // A hash takes every write.
			}
			if part.DownwardAPI == nil {
				continue
			}
			for _, item := range part.DownwardAPI.Items {
				value, _ := w.downward("", item.FieldRef, item.ResourceFieldRef) // The mount reports an error.
				_, _ = fmt.Fprintln(hash, value)
			}
		}
	}
	return string(hash.Sum(nil))
}

// refreshVolumes lets volumes catch up with their sources. A kubelet that lost its memory does so at once.
func (w *podWorker) refreshVolumes() {
	current := w.fingerprint()
	if current == w.projected {
		w.refreshAt = time.Time{}
		return
	}
	if w.projected != "" && w.refreshAt.IsZero() {
		w.refreshAt = w.Now().Add(refreshTime)
	}
	if !w.due(w.refreshAt) {
		return
	}
	w.projected, w.refreshAt = current, time.Time{}
	var changed []string
	for _, volume := range w.pod.Spec.Volumes {
		if did, _ := w.project(volume); did { // A volume whose source has gone keeps its files.
			changed = append(changed, volume.Name)
		}
	}
	if len(changed) > 0 {
		w.Say("RefreshVolumes", "Updated the files of the volume %s in Pod %s, because their source has changed.", strings.Join(changed, " and "), w.pod.Name)
		w.Note("Nothing is restarted. Variables, and files mounted with subPath, keep the values that they started with.")
	}
}
