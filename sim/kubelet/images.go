package kubelet

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/distribution/reference"
	corev1 "k8s.io/api/core/v1"
)

const (
	pullTime = 1500 * time.Millisecond
	// checkTime is for asking the registry about an image that the node already has.
	checkTime = 400 * time.Millisecond
	// failureShown is how long ErrImagePull stands before the next sync calls it a back-off.
	failureShown = time.Second
	imageBytes   = 60 << 20
	// imagesReported is the kubelet's limit on node.status.images, which here is its cache too.
	imagesReported = 50
	// missingTag is the tag that no registry has.
	missingTag = "does-not-exist"
)

// pull is how far the fetching of one container's image has got.
type pull struct {
	image    string
	began    time.Time
	running  bool
	done     bool
	failures int32
	failed   time.Time
}

func (w *podWorker) setPull(container string, p pull) {
	w.pulls = maps.Clone(w.pulls)
	if w.pulls == nil {
		w.pulls = map[string]pull{}
	}
	w.pulls[container] = p
}

// fullName spells an image out as the runtime does: nginx is docker.io/library/nginx:latest.
func fullName(image string) (string, error) {
	named, err := reference.ParseDockerRef(image)
	if err != nil {
		return image, err
	}
	return named.String(), nil
}

func imageID(name string) string {
	repository, _, _ := strings.Cut(name, "@")
	if i := strings.LastIndexAny(repository, ":/"); i >= 0 && repository[i] == ':' {
		repository = repository[:i]
	}
	return fmt.Sprintf("%s@sha256:%x", repository, sha256.Sum256([]byte(name)))
}

func (w *podWorker) hasImage(name string) bool {
	return slices.ContainsFunc(w.node.Status.Images, func(image corev1.ContainerImage) bool { return slices.Contains(image.Names, name) })
}

// ensureImage reports whether the container's image is ready. It may take a step towards that.
func (w *podWorker) ensureImage(c container) (bool, error) {
	name, err := fullName(c.Image)
	if err != nil {
		w.stuck(c, "InvalidImageName", fmt.Sprintf("Failed to apply default image tag %q: couldn't parse image name %[1]q: %v", c.Image, err))
		return false, nil
	}
	p, present := w.pulls[c.Name], w.hasImage(name)
	if p.image != c.Image {
		p = pull{image: c.Image}
	}
	span := pullTime
	if present {
		span = checkTime
	}
	switch {
	case p.done:
		return true, nil
	case p.running:
		if !w.due(p.began.Add(span)) {
			return false, nil
		}
		return w.finishPull(c, name, p, present)
	case present && c.ImagePullPolicy != corev1.PullAlways:
		w.containerEvent(c, corev1.EventTypeNormal, "Pulled", "Container image %q already present on machine and can be accessed by the pod", c.Image)
		w.Note("The image %s was already on the node, so nothing was pulled.", c.Image)
		w.setPull(c.Name, pull{image: c.Image, done: true})
		return true, nil
	case c.ImagePullPolicy == corev1.PullNever:
		w.stuck(c, "ErrImageNeverPull", fmt.Sprintf("Container image %q is not present with pull policy of Never", c.Image))
		return false, nil
	case p.failures > 0 && !w.due(p.failed.Add(backoff(p.failures))):
		w.backOffPull(c, name, p)
		return false, nil
	}
	p.running, p.began = true, w.Now()
	w.setPull(c.Name, p)
	w.containerEvent(c, corev1.EventTypeNormal, "Pulling", "Pulling image %q", c.Image)
	w.Say("PullImage", "Had the container runtime pull the image %s for Pod %s.", c.Image, w.pod.Name)
	w.Step.Minor = p.failures > 0
	w.Again(span)
	return false, nil
}

func pullError(name string) string {
	return fmt.Sprintf("rpc error: code = NotFound desc = failed to pull and unpack image %q: failed to resolve reference %[1]q: %[1]s: not found", name)
}

func (w *podWorker) finishPull(c container, name string, p pull, present bool) (bool, error) {
	if strings.HasSuffix(name, ":"+missingTag) {
		p.running, p.failures, p.failed = false, p.failures+1, w.Now()
		w.setPull(c.Name, p)
		c.wait("ErrImagePull", pullError(name))
		w.containerEvent(c, corev1.EventTypeWarning, "Failed", "Failed to pull image %q: %s", c.Image, pullError(name))
		w.containerEvent(c, corev1.EventTypeWarning, "Failed", "Error: ErrImagePull")
		w.Fail("PullImage", "Could not pull %s for Pod %s: the registry has no such tag.", c.Image, w.pod.Name)
		w.Step.Minor = p.failures > 1
		return false, nil
	}
	if !present {
		w.node = w.node.DeepCopy()
		images := append(w.node.Status.Images, corev1.ContainerImage{Names: []string{imageID(name), name}, SizeBytes: imageBytes})
		w.node.Status.Images = images[max(0, len(images)-imagesReported):]
		if err := w.UpdateStatus(w.node); err != nil {
			return false, err
		}
	}
	took := w.Now().Sub(p.began).Round(time.Millisecond)
	w.containerEvent(c, corev1.EventTypeNormal, "Pulled",
		"Successfully pulled image %q in %v (%[2]v including waiting). Image size: %d bytes.", c.Image, took, imageBytes)
	w.setPull(c.Name, pull{image: c.Image, done: true})
	return true, nil
}

func (w *podWorker) backOffPull(c container, name string, p pull) {
	if c.waitingFor() == "ImagePullBackOff" || !w.due(p.failed.Add(failureShown)) {
		return
	}
	c.wait("ImagePullBackOff", fmt.Sprintf("Back-off pulling image %q: ErrImagePull: %s", c.Image, pullError(name)))
	w.containerEvent(c, corev1.EventTypeNormal, "BackOff", "Back-off pulling image %q", c.Image)
	w.containerEvent(c, corev1.EventTypeWarning, "Failed", "Error: ImagePullBackOff")
	w.Fail("BackOff", "Will wait %s before it tries to pull %s for Pod %s again.", backoff(p.failures), c.Image, w.pod.Name)
	w.Step.Minor = p.failures > 1
}

// backoff is the kubelet's wait after so many failures: ten seconds, doubling up to five minutes.
func backoff(failures int32) time.Duration {
	return min(10*time.Second<<min(failures-1, 5), 5*time.Minute)
}
