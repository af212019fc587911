// Package random is a cluster's only source of chance: seeded, and copied by assignment.
package random

import (
	"encoding/binary"
	"math/rand/v2"

	"github.com/google/uuid"
	"k8s.io/apimachinery/pkg/types"
)

// suffixAlphabet is the one Kubernetes uses for generated names; it has no vowels.
const suffixAlphabet = "bcdfghjklmnpqrstvwxz2456789"

// Source draws names, UIDs and tie-breaks. A copy draws what the original would have.
type Source struct{ rand.PCG }

// New returns the source for a seed. Streams of one seed are unrelated to each other.
func New(seed, stream uint64) Source { return Source{*rand.NewPCG(seed, stream)} }

// IntN returns a number in [0, n).
func (s *Source) IntN(n int) int { return rand.New(&s.PCG).IntN(n) }

// Suffix returns the five characters that generateName appends.
func (s *Source) Suffix() string {
	var suffix [5]byte
	for i := range suffix {
		suffix[i] = suffixAlphabet[s.IntN(len(suffixAlphabet))]
	}
	return string(suffix[:])
}

// UID returns a version 4 UUID.
func (s *Source) UID() types.UID {
	var id uuid.UUID
	binary.BigEndian.PutUint64(id[:8], s.Uint64())
	binary.BigEndian.PutUint64(id[8:], s.Uint64())
	id[6] = id[6]&0x0f | 0x40
	id[8] = id[8]&0x3f | 0x80
	return types.UID(id.String())
}
