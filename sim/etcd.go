package sim

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"glassplane/sim/apiserver/etcd"
	"glassplane/sim/apiserver/kinds"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// encryptionSwitchesMax bounds what a cluster must remember of them.
const encryptionSwitchesMax = 1000

// EtcdEntry is one key of etcd, as someone who can read etcd itself would find it.
type EtcdEntry struct {
	// Path is the key, such as /registry/secrets/default/db.
	Path      string
	Object    store.Key
	Revision  int64
	Encrypted bool

	data, secret []byte
}

// Etcd returns every key, in order.
func (c *Cluster) Etcd() []EtcdEntry {
	entries := make([]EtcdEntry, 0, c.Store().Len())
	for entry := range c.Store().All() {
		resource, _ := kinds.ByKind(c.Store(), entry.Key.GroupKind())
		folder := etcd.ResourcePrefix(resource.GroupResource(), resource.Definition != nil)
		entries = append(entries, EtcdEntry{
			Path: path.Join("/registry", folder, entry.Key.Namespace, entry.Key.Name), Object: entry.Key, Revision: entry.Revision,
			Encrypted: folder == "secrets" && c.encryption.Covers(entry.Revision), data: entry.Data, secret: c.secret,
		})
	}
	slices.SortFunc(entries, func(a, b EtcdEntry) int { return strings.Compare(a.Path, b.Path) })
	return entries
}

// Encrypting reports whether Secrets are encrypted when they are written.
func (c *Cluster) Encrypting() bool { return c.encryption.On() }

// Value returns the stored bytes, and needs no lock. The store itself keeps every object in the
// clear; the aescbc provider's form of an encrypted one is made here, when it is looked at.
func (e EtcdEntry) Value() []byte {
	if !e.Encrypted {
		return e.data
	}
	key, iv := sha256.Sum256(e.secret), sha256.Sum256(fmt.Append(nil, e.Path, e.Revision))
	block, _ := aes.NewCipher(key[:]) // The key has a valid length.
	padding := aes.BlockSize - len(e.data)%aes.BlockSize
	sealed := slices.Concat(e.data, bytes.Repeat([]byte{byte(padding)}, padding))
	cipher.NewCBCEncrypter(block, iv[:aes.BlockSize]).CryptBlocks(sealed, sealed)
	return slices.Concat([]byte("k8s:enc:aescbc:v1:key1:"), iv[:aes.BlockSize], sealed)
}

func (c *Cluster) switchEncryption(on bool, step *trace.Step) error {
	switch {
	case on && c.Encrypting():
		return errors.New("encryption at rest is already on")
	case !on && !c.Encrypting():
		return errors.New("encryption at rest is already off")
	case len(c.encryption) >= encryptionSwitchesMax:
		return fmt.Errorf("this sandbox switches encryption at most %d times (a limit of Glassplane, not of Kubernetes)", encryptionSwitchesMax)
	case on:
		step.Summary = "Switched on encryption at rest for Secrets. Those already in etcd stay readable until they are written again."
	default:
		step.Summary = "Switched off encryption at rest. Secrets are stored in the clear from their next write."
	}
	c.encryption = append(slices.Clip(c.encryption), c.Store().Revision())
	c.loop.Record(step)
	return nil
}
