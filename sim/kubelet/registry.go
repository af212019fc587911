package kubelet

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/images"
	"glassplane/sim/store"
)

var errNoLogin = errors.New("the image is private, and no imagePullSecret of the pod has a login that its registry accepts")

// askRegistry returns an image, if it exists and the pod may have it.
func (w *podWorker) askRegistry(ref images.Reference) (*images.Image, error) {
	image, err := w.Runtime.Images.Find(ref)
	if err == nil && image.Login != "" && !w.hasLogin(ref.Registry, image.Login) {
		return nil, errNoLogin
	}
	return image, err
}

func (w *podWorker) hasLogin(registry, login string) bool {
	for _, name := range w.pod.Spec.ImagePullSecrets {
		secret := store.Get[*corev1.Secret](w.Store, w.pod.Namespace, name.Name)
		var config struct {
			Auths map[string]struct{ Username, Password, Auth string }
		}
		if secret == nil || json.Unmarshal(secret.Data[corev1.DockerConfigJsonKey], &config) != nil {
			continue
		}
		for server, auth := range config.Auths {
			host, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(server, "https://"), "http://"), "/")
			matches := auth.Username+":"+auth.Password == login || auth.Auth == base64.StdEncoding.EncodeToString([]byte(login))
			if matches && strings.TrimPrefix(host, "index.") == registry {
				return true
			}
		}
	}
	return false
}

func (w *podWorker) warnOfMissingPullSecrets() {
	var missing []string
	for _, name := range w.pod.Spec.ImagePullSecrets {
		if name.Name != "" && store.Get[*corev1.Secret](w.Store, w.pod.Namespace, name.Name) == nil {
			missing = append(missing, name.Name)
		}
	}
	if len(missing) > 0 {
		w.Event(w.pod, corev1.EventTypeWarning, "FailedToRetrieveImagePullSecret",
			"Unable to retrieve some image pull secrets (%s); attempting to pull the image may not succeed.", strings.Join(missing, ", "))
	}
}

// pullError returns containerd's words. A registry does not tell a private image from one that is not there.
func pullError(ref images.Reference, refusal error) string {
	failed := fmt.Sprintf("failed to pull and unpack image %q: failed to resolve reference %[1]q: ", ref.Full)
	if errors.Is(refusal, images.ErrNoTag) {
		return "rpc error: code = NotFound desc = " + failed + ref.Full + ": not found"
	}
	return failed + "pull access denied, repository does not exist or may require authorization: server message: insufficient_scope: authorization failed"
}
