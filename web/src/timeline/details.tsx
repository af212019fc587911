import { Mark } from "../icons";
import type { ApiRequest, Change, Scheduling, Traffic } from "../protocol";
import { count, stageLabels } from "../words";

function indented(body: string): string {
  try {
    return JSON.stringify(JSON.parse(body), null, 2);
  } catch {
    return body; // YAML, or JSON that was cut short.
  }
}

export function RequestDetail({ request, open }: { request: ApiRequest; open: boolean }) {
  const refused = (request.code ?? 0) >= 400;
  return (
    <details class="card" open={open}>
      <summary>
        <code>
          <b>{request.method}</b> {request.url}
        </code>
        {request.code ? <span class={refused ? "badge failing" : "badge ready"}>{request.code}</span> : null}
      </summary>
      {request.user && (
        <p>
          Sent as <code>{request.user}</code>
        </p>
      )}
      {request.stages && (
        <ol class="stage-list">
          {request.stages.map((stage) => (
            <li key={stage.name}>
              <Mark health={stage.refused ? "failing" : "ready"} label={stage.refused ? "Refused" : "Passed"} />
              <strong>{stageLabels[stage.name] ?? stage.name}</strong>
              <div>
                {stage.notes?.map((note) => <p key={note}>{note}</p>) ?? (
                  <p class="faint">{stage.refused ? "Refused." : "Passed."}</p>
                )}
              </div>
            </li>
          ))}
        </ol>
      )}
      {request.body && (
        <details class="body" open={!request.stages}>
          <summary>
            <span>
              Body, as <code>{request.contentType}</code>
            </span>
          </summary>
          <pre>{indented(request.body)}</pre>
        </details>
      )}
    </details>
  );
}

const hopLabels: Record<string, string> = {
  dns: "DNS",
  route: "Route",
  "load-balancer": "Load balancer",
  service: "Service",
  policy: "NetworkPolicy",
  ingress: "Ingress",
  gateway: "Gateway",
  tls: "TLS",
  pod: "Pod",
  apiserver: "API server",
};

export function TrafficHops({ traffic }: { traffic: Traffic }) {
  const hops = traffic.hops ?? [];
  return (
    <details class="card" open>
      <summary>
        <span>
          From {traffic.from ? <code>{traffic.from}</code> : "your terminal"} to <code>{traffic.to}</code>
        </span>
        <span class={hops.some((hop) => hop.failed) ? "badge failing" : "badge ready"}>{traffic.outcome}</span>
      </summary>
      <ol class="stage-list">
        {hops.map((hop, index) => (
          <li key={index}>
            <Mark health={hop.failed ? "failing" : "ready"} label={hop.failed ? "Stopped here" : "Passed"} />
            <div>
              <strong>{hopLabels[hop.kind] ?? hop.kind}</strong>
              {hop.node && <p class="faint">on {hop.node}</p>}
            </div>
            <p>{hop.summary}</p>
          </li>
        ))}
      </ol>
      {traffic.repeats ? (
        <p>The timeline leaves out {count(traffic.repeats, "earlier request")} like this one.</p>
      ) : null}
    </details>
  );
}

export function SchedulingTable({ scheduling }: { scheduling: Scheduling }) {
  const nodes = scheduling.nodes ?? [];
  const plugins = [...new Set(nodes.flatMap((node) => node.scores?.map((score) => score.plugin) ?? []))];
  const verdict = (name: string, filteredBy?: string) =>
    name === scheduling.winner ? "Chosen" : filteredBy ? "Filtered out" : "Fits";
  return (
    <div class="card scores">
      <table>
        <thead>
          <tr>
            <th scope="col">Node</th>
            {nodes.map(({ node }) => (
              <th key={node} scope="col" class={node === scheduling.winner ? "winner" : ""}>
                {node}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">Filter</th>
            {nodes.map(({ node, filteredBy, reasons }) => (
              <td key={node} class={node === scheduling.winner ? "winner" : ""}>
                <span class={filteredBy ? "badge failing" : "badge ready"}>{verdict(node, filteredBy)}</span>
                {filteredBy && <p>{`${filteredBy}: ${reasons?.join("; ")}`}</p>}
              </td>
            ))}
          </tr>
          {plugins.map((plugin) => (
            <tr key={plugin}>
              <th scope="row">{plugin}</th>
              {nodes.map(({ node, scores }) => (
                <td key={node} class={node === scheduling.winner ? "winner" : ""}>
                  {scores?.find((score) => score.plugin === plugin)?.score ?? "–"}
                </td>
              ))}
            </tr>
          ))}
          {plugins.length > 0 && (
            <tr class="total">
              <th scope="row">Total score</th>
              {nodes.map(({ node, scores, total }) => (
                <td key={node} class={node === scheduling.winner ? "winner" : ""}>
                  {scores ? total : "–"}
                </td>
              ))}
            </tr>
          )}
        </tbody>
      </table>
    </div>
  );
}

const changeVerbs = { ADDED: "Created", MODIFIED: "Changed", DELETED: "Deleted" };
const lineClasses: Record<string, string> = { "+": "added", "-": "removed", "@": "gap" };

export function ChangeDetail({ change, open }: { change: Change; open: boolean }) {
  return (
    <details class="card" open={open}>
      <summary>
        <span>
          {changeVerbs[change.type]} {change.object.kind} <code>{change.object.name}</code>
        </span>
        <span class="badge">revision {change.revision}</span>
      </summary>
      {change.diff ? (
        <pre class="diff">
          {change.diff.map((line, index) => (
            <span key={index} class={lineClasses[line.charAt(0)]}>
              {line === "@" ? "⋯" : `${line.charAt(0)} ${line.slice(1)}`}
            </span>
          ))}
          {change.diff.length === 0 && <span>Only metadata.managedFields changed.</span>}
        </pre>
      ) : (
        <p>The object's earlier revisions were not kept when the cluster was put to sleep.</p>
      )}
    </details>
  );
}
