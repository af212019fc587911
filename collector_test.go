package main

import "testing"

func TestGarbageGetsTheRoomThatIsLeft(t *testing.T) {
	for live, want := range map[int64]int{0: 300, 100: 300, 400: 150, 500: 100, 900: 50, 3000: 50} {
		if got := garbagePercent(live, 1000); got != want {
			t.Errorf("with %d of 1000 live, garbage may be %d%%, want %d%%", live, got, want)
		}
	}
}
