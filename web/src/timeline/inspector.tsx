import { useEffect, useRef, useState } from "preact/hooks";
import { fetchJSON, messageOf } from "../api";
import { IconButton } from "../icons";
import { isNotable } from "../player";
import type { Step, StepDetail } from "../protocol";
import { useSignal } from "../signal";
import { inspected, stepBySeq, steps } from "../state";
import { actorLabel, clockTime, isExchange } from "../words";
import { ChangeDetail, RequestDetail, SchedulingTable } from "./details";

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
  const { notes, scheduling, requests, changes } = detail;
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

function Sheet({ step }: { step: Step }) {
  const all = useSignal(steps);
  const sheet = useRef<HTMLElement>(null);
  const previous = all.findLast((other) => other.seq < step.seq && isNotable(other));
  const next = all.find((other) => other.seq > step.seq && isNotable(other));

  useEffect(() => {
    const opener = document.activeElement;
    sheet.current?.focus();
    return () => (opener instanceof HTMLElement ? opener.focus({ preventScroll: true }) : undefined);
  }, []);

  useEffect(() => {
    const closeOnEscape = (event: KeyboardEvent) => event.key === "Escape" && inspect(undefined);
    document.addEventListener("keydown", closeOnEscape);
    return () => document.removeEventListener("keydown", closeOnEscape);
  }, []);

  return (
    <section class="pane inspector" ref={sheet} tabIndex={-1} aria-label="Inside a step">
      <header class="pane-header">
        <h2>Step {step.seq}</h2>
        <span class="hint">
          {actorLabel(step)} at {clockTime(step.time)}
        </span>
        <IconButton icon="left" label="Previous step" disabled={!previous} onClick={() => inspect(previous)} />
        <IconButton icon="right" label="Next step" disabled={!next} onClick={() => inspect(next)} />
        <IconButton icon="close" label="Back to the cluster" onClick={() => inspect(undefined)} />
      </header>
      <div class="inside" key={step.seq}>
        <p class={step.failed ? "summary failed" : "summary"}>{step.summary}</p>
        <Body step={step} />
      </div>
    </section>
  );
}

export function Inspector() {
  const step = useSignal(inspected);
  return step ? <Sheet step={step} /> : null;
}
