// The pane that holds the eight views, one at a time.
import type { ComponentType } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ApplyView } from "../apply/apply";
import { DeletionView } from "../deletion/deletion";
import { EtcdView } from "../etcd";
import { EnlargeButton, isWide } from "../layout";
import { ControllerList } from "../map/controllers";
import { ClusterMap } from "../map/map";
import { ObjectsView } from "../objects/objects";
import { SchedulerView } from "../scheduler/scheduler";
import { useSignal } from "../signal";
import { inspected, opened, showSystem, status } from "../state";
import { Inspector } from "../timeline/inspector";
import { TimelineView } from "../timeline/view";
import { TrafficView } from "../traffic/traffic";
import { showView, type ViewName, view, viewNames } from "../views";
import { WhyView } from "../why/why";

const views: Record<ViewName, [string, ComponentType]> = {
  map: ["Map", ClusterMap],
  objects: ["Objects", ObjectsView],
  timeline: ["Timeline", TimelineView],
  why: ["Why?", WhyView],
  scheduler: ["Scheduler", SchedulerView],
  apply: ["Apply", ApplyView],
  deletion: ["Deletion", DeletionView],
  traffic: ["Traffic", TrafficView],
};

function Tabs({ front }: { front: ViewName }) {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const tabs = list.current;
    const tab = tabs?.querySelector<HTMLElement>(`#view-${front}`);
    if (!tabs || !tab) return;
    tabs.scrollLeft = tab.offsetLeft - (tabs.clientWidth - tab.offsetWidth) / 2;
    if (tabs.contains(document.activeElement)) tab.focus();
  }, [front]);

  const onKeyDown = (event: KeyboardEvent) => {
    const index = viewNames.indexOf(front);
    const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % viewNames.length, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    showView(viewNames.at(next) ?? front);
  };
  return (
    <div class="tabs" role="tablist" aria-label="Views" ref={list} onKeyDown={onKeyDown}>
      {viewNames.map((name) => (
        <button
          key={name}
          type="button"
          role="tab"
          id={`view-${name}`}
          aria-controls="view"
          aria-selected={name === front}
          tabIndex={name === front ? 0 : -1}
          onClick={() => showView(name)}
        >
          {views[name][0]}
        </button>
      ))}
    </div>
  );
}

function SystemToggle() {
  const system = useSignal(showSystem);
  return (
    <label class="toggle" title="Show the pods and other objects that came with the cluster">
      <input
        type="checkbox"
        id="show-system"
        checked={system}
        onChange={() => {
          showSystem.value = !system;
        }}
      />
      System
    </label>
  );
}

function Problem() {
  const problem = useSignal(status)?.problem;
  return problem ? (
    <div class="caption failed" role="alert">
      <p>{problem}</p>
    </div>
  ) : null;
}

export function Stage() {
  const front = useSignal(view);
  const step = useSignal(inspected);
  const part = useSignal(opened);
  const View = views[front][1];

  // The Timeline view has room for a step beside its list. Any other view gives way to it.
  let sheet = part && (part === "etcd" ? <EtcdView /> : <ControllerList />);
  if (step && front !== "timeline") sheet = <Inspector step={step} />;
  return (
    <>
      <header class="pane-header">
        <h2 class="unseen">Cluster</h2>
        <Tabs front={front} />
        {["map", "objects", "why"].includes(front) && <SystemToggle />}
        {!isWide(front) && <EnlargeButton pane="view" />}
      </header>
      <div id="view" role="tabpanel" aria-labelledby={`view-${front}`}>
        <div class="view" data-shows={front} hidden={Boolean(sheet)}>
          <View />
        </div>
        {sheet}
      </div>
      <Problem />
    </>
  );
}
