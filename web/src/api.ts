import { lookingAt, toast } from "./state";

/** Names the cluster that the page is about. */
export const place = document.body.dataset.place ?? "";
export const isRun = place.startsWith("run/");
/** Whether the cluster is somebody else's. The server refuses every change to it. */
export const readOnly = /^(run|watch|presentation)\//.test(place);

/** The server understood the request and said no; the message is for the student. */
export class Refusal extends Error {}

/** Adds to a /ui/ route which of the visitor's clusters this page is about. */
export function inPlace(path: string): string {
  if (!place || !path.startsWith("/ui/")) return path;
  return `${path}${path.includes("?") ? "&" : "?"}place=${encodeURIComponent(place)}`;
}

/** Adds to a read the earlier step that the page is showing, if it is. */
function inTime(method: string, path: string): string {
  return method === "GET" && lookingAt.value !== undefined && path.startsWith("/ui/")
    ? `${path}&at=${lookingAt.value}`
    : path;
}

export async function request(
  method: string,
  path: string,
  body?: object | string,
  signal?: AbortSignal,
): Promise<Response> {
  const json = typeof body === "object" && !(body instanceof Blob || body instanceof FormData);
  const response = await fetch(inTime(method, inPlace(path)), {
    method,
    signal,
    body: json ? JSON.stringify(body) : (body as BodyInit | undefined),
    headers: json ? { "Content-Type": "application/json" } : {},
  }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (response.ok) return response;
  const message = (await response.text()).trim();
  throw response.status < 500 ? new Refusal(message) : new Error(message);
}

export async function fetchJSON<T>(
  method: string,
  path: string,
  body?: object | string,
  signal?: AbortSignal,
): Promise<T> {
  return (await (await request(method, path, body, signal)).json()) as T;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function report(error: unknown): void {
  toast.value = { text: messageOf(error) };
}

/** Sends a request whose effect comes back over the feed. */
export function act(path: string, body?: object): void {
  request("POST", path, body).catch(report);
}

/** Past this the request has probably gone to a replica that has stalled, and the next may find another. */
const sessionMillisMax = 10_000;
let session: Promise<unknown> | undefined;

/**
 * Makes the visitor a guest, unless they are somebody already. The second request finds out
 * whether the browser kept the cookie, which a refused websocket would not say. Callers at one time share them.
 */
export function ensureSession(): Promise<unknown> {
  const ask = (method: string) => request(method, "/ui/session", undefined, AbortSignal.timeout(sessionMillisMax));
  session ??= ask("POST")
    .then(() => ask("GET"))
    .finally(() => {
      session = undefined;
    });
  return session;
}
