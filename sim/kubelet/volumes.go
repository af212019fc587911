package kubelet

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/component-helpers/storage/ephemeral"

	"glassplane/sim/container"
	"glassplane/sim/store"
)

func (w *podWorker) mountVolumes() {
	var names, notes []string
	for _, volume := range w.pod.Spec.Volumes {
		backing, err := w.persistentVolume(volume)
		if err == nil {
			_, err = w.project(volume)
		}
		if err != nil {
			w.blockedBy("MountVolumes", "FailedMount", fmt.Sprintf("MountVolume.SetUp failed for volume %q : %v", volume.Name, err))
			return
		}
		if names = append(names, volume.Name); backing != nil && backing.Spec.CSI != nil {
			notes = append(notes, fmt.Sprintf("For %s, CSI NodeStageVolume and NodePublishVolume had the driver %s mount the PersistentVolume %s.",
				volume.Name, backing.Spec.CSI.Driver, backing.Name))
		}
	}
	w.mounted, w.projected = true, w.fingerprint()
	w.Say("MountVolumes", "Saw that Pod %s is bound to this node, and mounted its volumes.", w.pod.Name)
	w.Note("Volumes: %s.", strings.Join(names, ", "))
	w.Step.Notes = append(w.Step.Notes, notes...)
	w.busyFor(mountTime)
}

// persistentVolume returns what is behind a volume that names a claim, and nil for any other.
func (w *podWorker) persistentVolume(volume corev1.Volume) (*corev1.PersistentVolume, error) {
	var name string
	switch {
	case volume.PersistentVolumeClaim != nil:
		name = volume.PersistentVolumeClaim.ClaimName
	case volume.Ephemeral != nil:
		name = ephemeral.VolumeClaimName(w.pod, &volume)
	default:
		return nil, nil
	}
	claim := store.Get[*corev1.PersistentVolumeClaim](w.Store, w.pod.Namespace, name)
	if claim == nil {
		return nil, fmt.Errorf("persistentvolumeclaim %q not found", name)
	}
	backing := store.Get[*corev1.PersistentVolume](w.Store, "", claim.Spec.VolumeName)
	if claim.Status.Phase != corev1.ClaimBound || backing == nil {
		return nil, errors.New("PVC is not bound")
	}
	return backing, nil
}

// mounts says which disk the container sees where.
func (w *podWorker) mounts(c podContainer, env variables) ([]container.Mount, error) {
	var mounts []container.Mount
	for i, wanted := range c.VolumeMounts {
		at := slices.IndexFunc(w.pod.Spec.Volumes, func(volume corev1.Volume) bool { return volume.Name == wanted.Name })
		if at < 0 {
			return nil, fmt.Errorf("cannot find volume %q to mount into container %q", wanted.Name, c.Name)
		}
		volume := w.pod.Spec.Volumes[at]
		mount, err := w.diskOf(volume)
		subPath := path.Join("/", wanted.SubPath, env.expandAll([]string{wanted.SubPathExpr})[0])
		mount.Path, mount.Dir, mount.ReadOnly = path.Join("/", wanted.MountPath), path.Join("/", mount.Dir, subPath), mount.ReadOnly || wanted.ReadOnly
		if err == nil && subPath != "/" && len(projections(volume)) > 0 {
			mount, err = w.Runtime.Freeze(w.stored, fmt.Sprintf("%s.%d", c.Name, i), mount) // A subPath gets no updates.
		}
		if err != nil {
			return nil, err
		}
		mounts = append(mounts, mount)
	}
	return mounts, nil
}

// diskOf treats every kind of volume that it does not know as an emptyDir.
func (w *podWorker) diskOf(volume corev1.Volume) (container.Mount, error) {
	mount := container.Mount{Disk: container.PodDisk(w.pod, volume.Name), ReadOnly: len(projections(volume)) > 0 || volume.Image != nil}
	backing, err := w.persistentVolume(volume)
	switch {
	case volume.HostPath != nil:
		mount.Disk, mount.Dir = container.NodeDisk(w.Node), volume.HostPath.Path
	case backing == nil:
	case backing.Spec.HostPath != nil:
		mount.Disk, mount.Dir = container.NodeDisk(w.Node), backing.Spec.HostPath.Path
	case backing.Spec.Local != nil:
		mount.Disk, mount.Dir = container.NodeDisk(w.Node), backing.Spec.Local.Path
	default:
		mount.Disk = container.VolumeDisk(backing)
	}
	if claim := volume.PersistentVolumeClaim; claim != nil {
		mount.ReadOnly = claim.ReadOnly
	}
	return mount, err
}
