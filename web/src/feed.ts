import { Player } from "./player";
import type { Frame } from "./protocol";
import { Socket } from "./socket";
import { connected, files, processes, status } from "./state";

/** Follows the cluster. After a break it asks for the steps since the last one it has. */
export function followCluster(): void {
  const player = new Player();
  let epoch = "";
  let after = 0;

  new Socket({
    path: () => `/ui/feed?${new URLSearchParams({ epoch, after: String(after) })}`,
    opened() {},
    closed() {
      connected.value = false;
    },
    received(data) {
      const frame = JSON.parse(data as string) as Frame;
      if (frame.epoch !== epoch) {
        epoch = frame.epoch;
        after = 0;
        player.clear();
      }
      after = frame.steps?.at(-1)?.seq ?? after;
      const justPaused = frame.status?.paused && !status.value?.paused;
      connected.value = true;
      if (frame.status) status.value = frame.status;
      if (frame.processes) processes.value = frame.processes;
      if (frame.files) files.value = frame.files;
      player.add(frame);
      if (justPaused) player.catchUp();
    },
  });
}
