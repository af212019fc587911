// Package transcripts holds the simulator to recordings of real Kubernetes. It consists of its tests,
// which replay each testdata/*.t with the real kubectl. docs/testing.md says how to run and record them.
package transcripts
