package serviceaccount

import (
	"crypto/ed25519"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"math"
	"math/big"
	"net/http"
	"sync"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"glassplane/sim/client"
	"glassplane/sim/control"
	"glassplane/sim/store"
)

func watchTokens(w *control.Watcher, event store.Event) {
	switch object := event.Latest().(type) {
	case *corev1.Secret:
		if object.Type == corev1.SecretTypeServiceAccountToken {
			w.Wake(event.Key)
		}
	case *corev1.ServiceAccount:
		if event.New == nil {
			w.WakeAll(store.KeyFor[*corev1.Secret]("", "").GroupKind(), object.Namespace)
		}
	}
}

// reconcileToken fills in a Secret of the token type, or deletes it if its ServiceAccount is gone.
func reconcileToken(c *control.Context, key store.Key) error {
	secret, _ := c.Store.Object(key).(*corev1.Secret)
	if secret == nil || secret.Type != corev1.SecretTypeServiceAccountToken || secret.DeletionTimestamp != nil {
		return nil
	}
	name, uid := secret.Annotations[corev1.ServiceAccountNameKey], secret.Annotations[corev1.ServiceAccountUIDKey]
	account := store.Get[*corev1.ServiceAccount](c.Store, key.Namespace, name)
	if account == nil || uid != "" && uid != string(account.UID) {
		c.Say("Delete", "Deleted %s, because its ServiceAccount does not exist.", key)
		return c.Delete(key, metav1.DeleteOptions{})
	}
	if len(secret.Data[corev1.ServiceAccountTokenKey]) > 0 {
		return nil
	}

	token := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{
		ExpirationSeconds: new(int64(math.MaxInt32)),
		BoundObjectRef:    &authenticationv1.BoundObjectReference{APIVersion: "v1", Kind: "Secret", Name: secret.Name},
	}}
	if err := c.Client(client.Request{Method: http.MethodPost, Key: store.KeyOf(account), Subresource: "token", Body: token, Into: token}); err != nil {
		return err
	}
	secret = secret.DeepCopy()
	secret.Annotations[corev1.ServiceAccountUIDKey] = string(account.UID)
	if secret.Data == nil {
		secret.Data = map[string][]byte{}
	}
	secret.Data[corev1.ServiceAccountTokenKey] = []byte(token.Status.Token)
	secret.Data[corev1.ServiceAccountNamespaceKey] = []byte(key.Namespace)
	secret.Data[corev1.ServiceAccountRootCAKey] = []byte(rootCertificate())
	if err := c.Update(secret); err != nil {
		return err
	}
	c.Say("IssueToken", "Put a long-lived token for ServiceAccount %s in %s.", name, key)
	return nil
}

// rootCertificate is well formed and the same in every run. Its key is no secret, and nothing trusts it.
var rootCertificate = sync.OnceValue(func() string {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	from := time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), Subject: pkix.Name{CommonName: "kubernetes"}, NotBefore: from, NotAfter: from.AddDate(50, 0, 0),
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature,
	}
	encoded, err := x509.CreateCertificate(nil, template, template, key.Public(), key)
	if err != nil {
		panic(err) // It depends on nothing but the code.
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: encoded}))
})
