import { setPace } from "../controls";
import { Icon } from "../icons";
import { useSignal } from "../signal";
import { captioned, inspected, picture, status } from "../state";
import { actorLabel } from "../words";

/** With this many pods on their way, watching every step takes minutes. */
const crowdPods = 15;

function Aside() {
  const now = useSignal(status);
  const pods = useSignal(picture)?.pods ?? [];
  if (now?.paused) {
    return <span class="aside">{now.busy || now.timer ? "Paused. Press Step." : "Paused. Nothing is waiting."}</span>;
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
  const problem = useSignal(status)?.problem;
  if (problem) {
    return (
      <div class="caption failed" role="alert">
        <p>{problem}</p>
      </div>
    );
  }
  return (
    <div class={step?.failed ? "caption failed" : "caption"}>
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
          <strong>This cluster is yours.</strong> Run <code>kubectl apply -f deployment.yaml</code> below, and watch
          each part do its share.
        </p>
      )}
      <Aside />
    </div>
  );
}
