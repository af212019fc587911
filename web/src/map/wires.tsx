import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Scene } from "./scene";

type Paths = Record<string, string>;

/** Draws the way from the API server to a part: straight, except down to a node, which takes two corners. */
function route(hub: DOMRect, box: DOMRect): string {
  const middle = hub.top + hub.height / 2;
  if (box.right <= hub.left && box.top < middle && box.bottom > middle) return `M${hub.left} ${middle}H${box.right}`;
  if (box.left >= hub.right && box.top < middle && box.bottom > middle) return `M${hub.right} ${middle}H${box.left}`;

  if (box.top < middle)
    return `M${(Math.max(hub.left, box.left) + Math.min(hub.right, box.right)) / 2} ${hub.top}V${box.bottom}`;

  const [fromX, toX] = [hub.left + hub.width / 2, box.left + box.width / 2];
  const [fromY, toY] = [hub.bottom, box.top];
  const turnY = (fromY + toY) / 2;
  const radius = Math.min(6, Math.abs(toX - fromX) / 2);
  const dx = Math.sign(toX - fromX) * radius;
  return (
    `M${fromX} ${fromY}V${turnY - radius}Q${fromX} ${turnY} ${fromX + dx} ${turnY}` +
    `H${toX - dx}Q${toX} ${turnY} ${toX} ${turnY + radius}V${toY}`
  );
}

function measure(map: HTMLElement): Paths {
  const origin = map.getBoundingClientRect();
  const boxes = new Map<string, DOMRect>();
  for (const element of map.querySelectorAll<HTMLElement>("[data-part]")) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const box = new DOMRect(x - origin.x, y - origin.y, width, height);
    const centre = box.left + width / 2;
    if (centre > 0 && centre < origin.width) boxes.set(element.dataset.part ?? "", box);
  }
  const hub = boxes.get("apiserver");
  boxes.delete("apiserver");
  return hub ? Object.fromEntries([...boxes].map(([part, box]) => [part, route(hub, box)])) : {};
}

/** Every wire ends at the API server, as in a real cluster. `parts` changes when parts come or go. */
export function Wires({ scene, parts, stopped }: { scene: Scene; parts: string; stopped: Set<string> }) {
  const layer = useRef<HTMLDivElement>(null);
  const [paths, setPaths] = useState<Paths>({});

  useLayoutEffect(() => {
    const map = layer.current?.parentElement;
    if (!map) return;
    const update = () => setPaths(measure(map));
    const observer = new ResizeObserver(update);
    for (const element of [map, ...map.querySelectorAll("[data-part]")]) observer.observe(element);
    map.addEventListener("scroll", update, true);
    return () => {
      observer.disconnect();
      map.removeEventListener("scroll", update, true);
    };
  }, [parts]);

  const trips = scene.trips.filter((trip) => paths[trip.part]);
  return (
    <div class="wires" ref={layer} aria-hidden="true">
      <svg aria-hidden="true">
        {Object.entries(paths).map(([part, d]) => (
          <path key={part} d={d} class={stopped.has(part) ? "wire cut" : "wire"} />
        ))}
        {trips.map((trip) => (
          <path
            key={`${scene.step?.seq} ${trip.kind} ${trip.part}`}
            d={paths[trip.part]}
            class={`wire used ${trip.kind}`}
            style={{ "--start": trip.start }}
          />
        ))}
      </svg>
      {trips.map((trip) => (
        <span
          key={`${scene.step?.seq} ${trip.kind} ${trip.part}`}
          class={`traveller ${trip.kind}`}
          style={{
            offsetPath: `path("${paths[trip.part]}")`,
            animationDirection: trip.inbound ? "reverse" : "normal",
            "--start": trip.start,
            "--length": trip.length,
          }}
        />
      ))}
    </div>
  );
}
