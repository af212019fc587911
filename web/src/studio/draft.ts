// The file that this page edits, and what the server knows of it.

import { markdown } from "@codemirror/lang-markdown";
import { yaml, yamlFrontmatter } from "@codemirror/lang-yaml";
import { lintKeymap } from "@codemirror/lint";
import { EditorView, keymap } from "@codemirror/view";
import { fetchJSON, Refusal, report, request } from "../api";
import { Documents } from "../editor/documents";
import type { Problem } from "../editor/problems";
import { editing } from "../editor/yaml";
import type { FileEntry } from "../protocol";
import { Signal } from "../signal";

const pollMillis = 2000;
/** Questions take turns, so one that a stalled server never answers must end. */
const patienceMillis = 20_000;

export const { course = "", file = "" } = document.body.dataset;

export interface FileState {
  version: string;
  problems: Problem[];
  /** Empty unless the file is a lesson or lab without mistakes. */
  kind: "lesson" | "lab" | "";
  /** The preview of any other file, which the server has sanitised. */
  reading: string;
  proof: "running" | "passed" | "failed" | "";
  recording: boolean;
  others: string[];
}

export const state = new Signal<FileState | undefined>(undefined);
const listed = new Signal<FileEntry[] | undefined>(undefined);

export const documents: Documents = new Documents({
  path: `/author/${course}/file`,
  files: listed,
  saved: () => void refresh(),
  extensions: () => [
    editing(() => documents.save()),
    file.endsWith(".md") ? yamlFrontmatter({ content: markdown() }) : yaml(),
    EditorView.lineWrapping,
    keymap.of(lintKeymap),
  ],
});

export function pathOf(route: string, more: Record<string, string> = {}): string {
  return `/author/${course}/${route}?${new URLSearchParams({ name: file, ...more })}`;
}

let refused = false;
let turns = Promise.resolve();

/** Asks how the file stands, and ends once the editor and the state show it. A co-author's change comes in this way too. */
export function refresh(): Promise<void> {
  turns = turns.then(ask);
  return turns;
}

async function ask(): Promise<void> {
  try {
    const latest = await fetchJSON<FileState>("GET", pathOf("state"), undefined, AbortSignal.timeout(patienceMillis));
    refused = false;
    if (latest.version !== listed.value?.[0]?.version) {
      listed.value = [{ name: file, version: latest.version }];
      await documents.open(file);
    }
    if (JSON.stringify(latest) !== JSON.stringify(state.value)) state.value = latest;
  } catch (error) {
    if (error instanceof Refusal && !refused) report(error); // The editor itself says when it cannot save.
    refused = error instanceof Refusal;
  }
}

export async function follow(): Promise<void> {
  if (!document.hidden || !state.value) await refresh();
  setTimeout(follow, pollMillis);
}

async function requireSaved(): Promise<void> {
  await documents.save();
  if (documents.saving.value === "Not saved") throw new Error("Your latest text is not saved yet.");
}

/** Has the server do something with the draft as it stands in the editor. */
export async function command(route: string, query: Record<string, string> = {}, body?: object): Promise<Response> {
  await requireSaved();
  const response = await request("POST", pathOf(route, query), body);
  await refresh();
  return response;
}

export function leaveOnceSaved(event: Event, leave: () => void): Promise<void> {
  event.preventDefault();
  return requireSaved().then(leave, report);
}

/** Returns the text of some fields of the front matter, to tell whether they have changed. */
export function fieldsText(...names: string[]): string {
  const text = documents.view.state.doc.toString();
  const matter = text.slice(0, text.indexOf("\n---"));
  return matter
    .split(/\n(?=\w)/)
    .filter((field) => names.some((name) => field.startsWith(`${name}:`)))
    .join("\n");
}
