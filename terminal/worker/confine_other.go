//go:build !linux

package worker

import "glassplane/terminal/wire"

// LandlockAvailable reports whether the kernel can confine both files and TCP.
func LandlockAvailable() bool { return false }

// Confine does nothing: only Linux has Landlock.
func Confine(wire.Setup) error { return nil }

func capAddressSpace(int64) error { return nil }

// WakeSeldom does nothing here.
func WakeSeldom() {}
