// What the server sends to the page. The Go side is server/view, with server/feed.go and server/screen.go.

export interface Key {
  group?: string;
  kind: string;
  namespace?: string;
  name: string;
}

/** A step as the timeline and the map need it. */
export interface Step {
  seq: number;
  cause: number;
  root: number;
  time: string;
  actor: string;
  node?: string;
  object?: Key;
  action: string;
  summary: string;
  minor?: boolean;
  failed?: boolean;
  command?: string;
  /** Says that nothing in the sandbox acts on the object. */
  notice?: string;
  /** The step's main request. */
  call?: { method: string; code?: number; stages?: string[]; refused?: boolean };
  wrote?: boolean;
  /** What it wrote besides its object and Events. */
  touched?: Key[];
  /** It has a scheduler's table. */
  compared?: boolean;
  /** The nodes that traffic passed. */
  through?: string[];
}

export interface ApiRequest {
  method: string;
  url: string;
  user?: string;
  contentType?: string;
  body?: string;
  code?: number;
  stages?: { name: string; refused?: boolean; notes?: string[] }[];
}

export interface Candidate {
  node: string;
  filteredBy?: string;
  reasons?: string[];
  scores?: { plugin: string; score: number }[];
  total: number;
}

export interface Scheduling {
  nodes: Candidate[] | null;
  winner?: string;
}

export interface Change {
  object: Key;
  type: "ADDED" | "MODIFIED" | "DELETED";
  revision: number;
  /** Lines that start with " ", "+", "-" or, between hunks, "@". Absent once the revisions are no longer kept. */
  diff?: string[];
}

export interface Traffic {
  from?: string;
  to: string;
  outcome: string;
  hops: { kind: string; node?: string; object?: Key; summary: string; failed?: boolean }[] | null;
  repeats?: number;
}

export interface EtcdListing {
  encrypting: boolean;
  matches: number;
  keys: { path: string; encrypted?: boolean }[];
  /** The start is in base64. */
  value?: { path: string; encrypted?: boolean; size: number; start: string };
}

export interface StepDetail {
  traffic?: Traffic;
  notes?: string[];
  requests?: ApiRequest[];
  changes?: Change[];
  scheduling?: Scheduling;
}

export type Health = "ready" | "working" | "failing" | "leaving" | "done";

export interface Pod {
  namespace: string;
  name: string;
  node?: string;
  status: string;
  ready: string;
  health: Health;
  /** The first container's, without its registry and path. */
  image: string;
  ip?: string;
  system?: boolean;
}

export interface Usage {
  requested: number;
  allocatable: number;
}

export interface ClusterNode {
  name: string;
  status: string;
  controlPlane?: boolean;
  milliCPU: Usage;
  memoryBytes: Usage;
}

export interface Workload {
  kind: string;
  namespace: string;
  name: string;
  desired: number;
  ready: number;
  system?: boolean;
  owns?: Workload[];
  pods?: string[];
}

export interface Service {
  namespace: string;
  name: string;
  address: string;
  system?: boolean;
  endpoints?: { address: string; ready: boolean; pod?: string }[];
}

export interface Picture {
  revision: number;
  objects: number;
  nodes: ClusterNode[];
  pods: Pod[];
  workloads: Workload[];
  services: Service[];
}

export type PaceName = "slow" | "steady" | "real" | "fast";

export interface Status {
  now: string;
  pace: PaceName;
  speed: number;
  stepDelayMillis: number;
  paused: boolean;
  /** Components have work waiting. */
  busy: boolean;
  /** A timer is set, so a single step has somewhere to go. */
  timer: boolean;
  stopped: string[] | null;
  problem?: string;
  /** The first step that can be looked at. It may be the number before the first that was sent. */
  earliest: number;
  /** The latest command that changed something. */
  undo?: { seq: number; command: string };
  /** The components after whose steps the cluster pauses, and the step that it is paused after. */
  breaks?: string[];
  broke?: number;
}

/** The cluster after an earlier step. */
export interface Moment {
  picture: Picture;
  now: string;
  stopped: string[] | null;
}

export interface Audience {
  watchers?: string[];
  following?: number;
}

export interface Terminals {
  numbers: number[];
  /** The one last typed in. */
  active: number;
}

export interface FileEntry {
  name: string;
  version: string;
}

export interface TaskState {
  id: string;
  done: boolean;
  message?: string;
}

/** One message of the feed. What has not changed is left out. */
export interface Frame {
  /** Stands for the last picture again, at a later revision. */
  revision?: number;
  /** Names one stay of the cluster in memory, up to a rewind. Step numbers only compare within it. */
  epoch: string;
  /** The steps happened before the page was listening. */
  past?: boolean;
  steps?: Step[];
  picture?: Picture;
  status?: Status;
  processes?: Record<string, string>;
  files?: FileEntry[];
  tasks?: TaskState[];
  audience?: Audience;
  terminals?: Terminals;
}

export interface TerminalState {
  /** The running command may be "reading" a line, taking every key ("raw"), or "editing" a file. */
  mode: "prompt" | "running" | "reading" | "raw" | "editing";
  prompt?: string;
  command?: string;
  heredoc?: boolean;
  /** A command from the lesson is next. */
  queued?: boolean;
  /** The number of this page's latest input that has arrived. */
  heard: number;
}

/** One message of a terminal's socket, apart from output. What has not changed is left out. */
export interface TerminalEvent {
  /** Where the next output belongs. Offsets compare only within one life. */
  life?: string;
  offset?: number;
  state?: TerminalState;
  /** The line being typed on another page, or before a reload. */
  draft?: string;
  history?: string[];
  /** Additions to the history. */
  ran?: string[];
  edit?: { name: string; text: string; problem?: string };
  completion?: { word: string; candidates: string[] | null };
  closed?: boolean;
}

export type TerminalInput =
  { type: "lines" | "run" | "keys" | "interrupt" | "edited"; text: string } | { type: "eof" | "unedited" };

export type TerminalNotice =
  | { type: "draft" | "complete" | "editing"; text: string }
  | { type: "resize"; columns: number }
  | { type: "shown"; bytes: number };
