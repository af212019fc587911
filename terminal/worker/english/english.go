// Package english spares every process the loading of kubectl's default translation, in which
// each message stands for itself. That is the costliest part of starting.
//
// It must be a package of its own: Go initializes packages in the order of their paths as far
// as imports allow, so this one comes before those of kubectl that translate as they start.
package english

import "k8s.io/kubectl/pkg/util/i18n"

func init() {
	_ = i18n.SetLoadTranslationsFunc(func() error { return nil }) // too late only costs time
}
