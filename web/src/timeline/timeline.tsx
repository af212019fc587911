import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../icons";
import { EnlargeButton } from "../layout";
import { isNotable } from "../player";
import type { Step } from "../protocol";
import { useSignal } from "../signal";
import { captioned, commandRunning, inspected, steps } from "../state";
import { actorLabel, clockTime, count, isExchange } from "../words";

// The timeline draws only this much until asked for more, which keeps a large rollout smooth.
const groupsPage = 30;
const rowsPage = 60;

interface Group {
  root: number;
  head?: Step;
  steps: Step[];
}

/** Groups steps by the command that caused them. The group that acted last comes last. */
function groupByRoot(all: Step[]): Group[] {
  const groups = new Map<number, Group>();
  for (const step of all) {
    const group = groups.get(step.root) ?? { root: step.root, steps: [] };
    if (step.seq === step.root) group.head = step;
    group.steps.push(step);
    if (isNotable(step)) groups.delete(step.root);
    groups.set(step.root, group);
  }
  return [...groups.values()];
}

/** Joins steps in which several nodes, one after another, say the same. */
function joinEchoes(all: Step[]): Step[][] {
  const rows: Step[][] = [];
  for (const step of all) {
    const row = rows.at(-1);
    const echoes = step.node && row?.every((other) => other.summary === step.summary && other.node !== step.node);
    if (echoes) row?.push(step);
    else rows.push([step]);
  }
  return rows;
}

function Row({ echoes, current, open }: { echoes: Step[]; current: boolean; open: boolean }) {
  const [step] = echoes;
  if (!step) return null;
  const failed = step.failed && isNotable(step);
  return (
    <li>
      <button
        type="button"
        class={`step${isNotable(step) ? "" : " minor"}${failed ? " failed" : ""}`}
        data-actor={step.actor}
        data-action={step.action}
        aria-current={current ? "step" : undefined}
        aria-expanded={open}
        onClick={() => {
          inspected.value = open ? undefined : step;
        }}
      >
        <span class="dot">{failed && <Icon name="close" />}</span>
        <strong>{echoes.length > 1 ? `${step.actor} on ${echoes.length} nodes` : actorLabel(step)}</strong>{" "}
        {step.summary}
        {step.notice && (
          <span class="notice">
            <Icon name="info" /> {step.notice}
          </span>
        )}
      </button>
    </li>
  );
}

function CommandGroup({ group, current, open }: { group: Group; current?: Step; open?: Step }) {
  const [unfolded, setUnfolded] = useState(false);
  const [limit, setLimit] = useState(rowsPage);
  const { head } = group;
  // A command that only reads has nothing else to show, so its first read is not folded.
  const firstRead = group.steps.every((step) => step === head || !isNotable(step)) ? group.steps[1] : undefined;
  const folds = (step: Step) => !isNotable(step) && step !== firstRead;
  const minors = group.steps.filter(folds).length;
  const rows = joinEchoes(group.steps.filter((step) => unfolded || !folds(step) || step === current || step === open));
  const title = head
    ? (head.command ?? (isExchange(head) ? "A request from another client" : actorLabel(head)))
    : "An earlier command";
  return (
    <li class="group">
      <h3>
        <span class={head?.command ? "command" : ""} title={title}>
          {title}
        </span>
        {head && <time>{clockTime(head.time)}</time>}
      </h3>
      {rows.length > limit && (
        <button type="button" class="fold" onClick={() => setLimit(limit + 4 * rowsPage)}>
          {count(rows.length - limit, "earlier step")}
        </button>
      )}
      <ol>
        {rows.slice(-limit).map((echoes) => (
          <Row
            key={echoes[0]?.seq}
            echoes={echoes}
            current={echoes.some((step) => step === current)}
            open={echoes.some((step) => step === open)}
          />
        ))}
      </ol>
      {minors > 0 && (
        <button type="button" class="fold" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
          {unfolded ? "Hide" : "Show"} {count(minors, "minor step")}
        </button>
      )}
    </li>
  );
}

export function Timeline() {
  const all = useSignal(steps);
  const current = useSignal(captioned);
  const open = useSignal(inspected);
  const [limit, setLimit] = useState(groupsPage);
  const [following, setFollowing] = useState(true);
  const scroller = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);

  // While the student reads something earlier, the groups keep their places.
  const places = useRef(new Map<number, number>());
  const groups = groupByRoot(all);
  const placeOf = (group: Group) => places.current.get(group.root) ?? places.current.size;
  if (following && !open) places.current = new Map(groups.map((group, index) => [group.root, index]));
  else groups.sort((a, b) => placeOf(a) - placeOf(b));

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || !following || open) return;
    const follow = () => {
      element.scrollTop = element.scrollHeight;
      lastTop.current = element.scrollTop;
    };
    follow();
    const observer = new ResizeObserver(follow);
    observer.observe(element);
    return () => observer.disconnect();
  }, [all, current, following, open]);

  useEffect(() => commandRunning.watch((running) => running && setFollowing(true)), []);

  const onScroll = ({ currentTarget: element }: { currentTarget: HTMLElement }) => {
    if (element.scrollHeight - element.scrollTop - element.clientHeight < 8) setFollowing(true);
    else if (element.scrollTop < lastTop.current) setFollowing(false);
    lastTop.current = element.scrollTop;
  };

  return (
    <>
      <header class="pane-header">
        <h2>Timeline</h2>
        {following ? (
          <span class="hint">{all.length > 0 && "select a step to look inside"}</span>
        ) : (
          <button type="button" class="button quiet small" onClick={() => setFollowing(true)}>
            <Icon name="down" />
            Latest
          </button>
        )}
        <EnlargeButton pane="timeline" />
      </header>
      <div class="timeline" ref={scroller} onScroll={onScroll}>
        {all.length === 0 && <p class="empty">Each step will be listed here, under the command that caused it.</p>}
        {groups.length > limit && (
          <button type="button" class="fold" onClick={() => setLimit(limit + groupsPage)}>
            {count(groups.length - limit, "earlier command")}
          </button>
        )}
        <ol>
          {groups.slice(-limit).map((group) => (
            <CommandGroup key={group.root} group={group} current={current} open={open} />
          ))}
        </ol>
      </div>
    </>
  );
}
