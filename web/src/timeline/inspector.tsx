import { useEffect, useState } from "preact/hooks";
import { fetchJSON, messageOf } from "../api";
import { IconButton } from "../icons";
import { isNotable } from "../player";
import type { Step, StepDetail } from "../protocol";
import { Sheet } from "../sheet";
import { useSignal } from "../signal";
import { inspected, stepBySeq, steps } from "../state";
import { actorLabel, clockTime, isExchange } from "../words";
import { ChangeDetail, RequestDetail, SchedulingTable, TrafficHops } from "./details";

const causesMax = 12;

function inspect(step: Step | undefined): void {
  inspected.value = step;
}

function causesOf(step: Step): Step[] {
  const causes: Step[] = [];
  for (let cause = stepBySeq(step.cause); cause && causes.length < causesMax; cause = stepBySeq(cause.cause)) {
    causes.push(cause);
  }
  return causes;
}

function Cause({ step }: { step: Step }) {
  return (
    <button type="button" class="cause" onClick={() => inspect(step)}>
      <strong>{actorLabel(step)}</strong> {step.summary}
    </button>
  );
}

function Body({ step }: { step: Step }) {
  const [detail, setDetail] = useState<StepDetail>();
  const [problem, setProblem] = useState("");
  useEffect(() => {
    fetchJSON<StepDetail>("GET", `/ui/steps/${step.seq}`).then(setDetail, (error) => setProblem(messageOf(error)));
  }, [step]);

  if (!detail) return <p class="empty">{problem}</p>;
  const { notes, traffic, scheduling, requests, changes } = detail;
  const causes = causesOf(step);
  return (
    <>
      {notes && (
        <ul class="notes">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      {traffic && <h3>The way it took</h3>}
      {traffic && <TrafficHops traffic={traffic} />}
      {scheduling && <h3>How the nodes compared</h3>}
      {scheduling && <SchedulingTable scheduling={scheduling} />}
      {requests && <h3>{requests.length > 1 ? "Requests" : "Request"} to the API server</h3>}
      {requests?.map((request, index) => (
        <RequestDetail key={index} request={request} open={isExchange(step)} />
      ))}
      {changes && <h3>What changed in etcd</h3>}
      {changes?.map((change, index) => (
        <ChangeDetail key={change.revision} change={change} open={index === 0 && change.object.kind !== "Event"} />
      ))}
      {causes.length > 0 && <h3>Why it happened, nearest cause first</h3>}
      <ol class="causes">
        {causes.map((cause) => (
          <li key={cause.seq}>
            <Cause step={cause} />
          </li>
        ))}
      </ol>
    </>
  );
}

function close(): void {
  inspect(undefined);
}

export function Inspector() {
  const step = useSignal(inspected);
  const all = useSignal(steps);
  if (!step) return null;
  const previous = all.findLast((other) => other.seq < step.seq && isNotable(other));
  const next = all.find((other) => other.seq > step.seq && isNotable(other));
  const header = (
    <>
      <h2>Step {step.seq}</h2>
      <span class="hint">
        {actorLabel(step)} at {clockTime(step.time)}
      </span>
      <IconButton icon="left" label="Previous step" disabled={!previous} onClick={() => inspect(previous)} />
      <IconButton icon="right" label="Next step" disabled={!next} onClick={() => inspect(next)} />
    </>
  );
  return (
    <Sheet label="Inside a step" header={header} close={close}>
      <div class="inside" key={step.seq}>
        <p class={step.failed ? "summary failed" : "summary"}>{step.summary}</p>
        <Body step={step} />
      </div>
    </Sheet>
  );
}
