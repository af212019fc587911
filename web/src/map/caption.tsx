import { readOnly } from "../api";
import { setPace } from "../controls";
import { Icon } from "../icons";
import { useSignal } from "../signal";
import { captioned, inspected, lookingAt, picture, status } from "../state";
import { actorLabel } from "../words";

/** With this many pods on their way, watching every step takes minutes. */
const crowdPods = 15;

function Aside() {
  const now = useSignal(status);
  const pods = useSignal(picture)?.pods ?? [];
  if (useSignal(lookingAt) !== undefined || readOnly) return null;
  if (now?.paused) {
    return (
      <span class="aside">
        <b>Paused</b>
        {now.busy || now.timer ? "Press Step" : "Nothing to do"}
      </span>
    );
  }
  const moving = pods.filter((pod) => pod.health === "working" || pod.health === "leaving").length;
  if (!now?.busy || now.stepDelayMillis === 0 || moving < crowdPods) return null;
  return (
    <button type="button" class="button" onClick={() => setPace("real")}>
      Speed up
    </button>
  );
}

export function Caption() {
  const step = useSignal(captioned);
  const { problem, paused } = useSignal(status) ?? {};
  if (problem) return null; // The stage shows that here, under every view.
  return (
    <div class={step?.failed ? "caption failed" : "caption"} aria-live={paused ? "polite" : "off"}>
      {step ? (
        <button
          type="button"
          class="sentence"
          title="Open this step"
          onClick={() => {
            inspected.value = step;
          }}
        >
          <span class="lines">
            <strong>{actorLabel(step)}</strong> {step.summary}
          </span>
          {step.notice && (
            <span class="notice">
              <Icon name="info" /> {step.notice}
            </span>
          )}
        </button>
      ) : (
        <p class="sentence">
          <strong>Nothing has happened yet.</strong> Each <code>kubectl</code> command plays out here, with every part
          doing its share.
        </p>
      )}
      <Aside />
    </div>
  );
}
