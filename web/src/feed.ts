import { isRun } from "./api";
import { Player, stepsKept } from "./player";
import type { Frame, Picture, Status } from "./protocol";
import { Socket } from "./socket";
import { audience, connected, epoch, files, lookingAt, processes, status, terminals } from "./state";
import { lookAt, moment } from "./time/past";

/** Follows the cluster. After a break it asks for the steps since the last one it has. */
export function followCluster(): void {
  const player = new Player();
  let after = 0;
  let present: Status | undefined;
  let latest: Picture | undefined;
  /** What has happened while an earlier step is being looked at. */
  let held: Frame | undefined;

  const showStatus = () => {
    const then = moment.value;
    status.value = present && then ? { ...present, now: then.now, stopped: then.stopped } : present;
  };

  lookingAt.watch((seq) => {
    if (seq !== undefined && !held) {
      player.catchUp();
      held = { epoch: epoch.value, past: true };
    } else if (seq === undefined && held) {
      player.add({ ...held, picture: latest });
      player.showLatest();
      held = undefined;
    }
  });
  moment.watch((then) => {
    showStatus();
    if (then) player.showPast(then.seq, then.picture);
  });

  new Socket({
    path: () => `/ui/feed?${new URLSearchParams({ epoch: epoch.value, after: String(after) })}`,
    opened() {},
    closed() {
      connected.value = false;
    },
    received(data) {
      const frame = JSON.parse(data as string) as Frame;
      if (frame.epoch !== epoch.value) {
        lookAt(undefined);
        epoch.value = frame.epoch;
        after = 0;
        player.clear();
      }
      after = frame.steps?.at(-1)?.seq ?? after;
      const first = !present;
      const justPaused = frame.status?.paused && !present?.paused;
      present = frame.status ?? present;
      if (frame.revision && latest) frame.picture = { ...latest, revision: frame.revision };
      latest = frame.picture ?? latest;
      connected.value = true;
      showStatus();
      if (frame.processes) processes.value = frame.processes;
      if (frame.files) files.value = frame.files;
      if (frame.audience) audience.value = frame.audience;
      if (frame.terminals) terminals.value = frame.terminals;
      if (held) {
        held.steps = (held.steps ?? []).concat(frame.steps ?? []).slice(-stepsKept);
        held.tasks = frame.tasks ?? held.tasks;
        return;
      }
      player.add(frame);
      if (justPaused) player.catchUp();
      if (isRun && first && present && after > present.earliest) lookAt(present.earliest);
    },
  });
}
