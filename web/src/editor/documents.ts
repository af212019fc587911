// The files that are open in the editor, kept in step with the workspace on the server.
import { EditorState, type Extension, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { fetchJSON, messageOf, Refusal, report, request } from "../api";
import type { FileEntry } from "../protocol";
import { Signal } from "../signal";
import { files } from "../state";
import { nonce } from "./yaml";

const saveMillis = 400;
const retryMillis = 2000;

function pathOf(name: string): string {
  return `/ui/file?${new URLSearchParams({ name })}`;
}

/** Replaces only the stretch that differs, so that the cursor and the scroll position stay where they are. */
function difference(before: string, after: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let end = 0;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

export class Documents {
  readonly view = new EditorView({ extensions: nonce });
  readonly active = new Signal<string | undefined>(undefined);
  readonly saving = new Signal<"Saved" | "Saving…" | "Not saved">("Saved");

  private readonly states = new Map<string, EditorState>();
  /** The server's version of each file when it was last read or written here. */
  private readonly versions = new Map<string, string>();
  private readonly unsaved = new Map<string, string>();
  private saves: Promise<void> = Promise.resolve();
  private timer: number | undefined;

  /** The file named first is the one to show while the student has chosen none. */
  constructor(
    private readonly extensions: Extension,
    private readonly first: string | undefined,
  ) {
    files.watch((list) => list && this.reconcile(list));
    addEventListener("beforeunload", (event) => {
      if (this.unsaved.size === 0) return;
      void this.save();
      event.preventDefault();
    });
  }

  async open(name: string): Promise<void> {
    try {
      await this.load(name);
    } catch (error) {
      report(error);
      return;
    }
    const state = this.states.get(name);
    if (!state || this.active.value === name) return;
    this.view.setState(state);
    this.active.value = name;
  }

  async create(name: string): Promise<void> {
    const created = await fetchJSON<FileEntry>("POST", pathOf(name), "");
    await this.open(created.name);
  }

  async remove(name: string): Promise<void> {
    this.unsaved.delete(name);
    await this.save();
    await request("DELETE", pathOf(name));
  }

  /** Writes what has been typed. It never rejects: text that could not be saved stays unsaved. */
  save(): Promise<void> {
    clearTimeout(this.timer);
    this.saves = this.saves.then(() => this.writeUnsaved());
    return this.saves;
  }

  private async writeUnsaved(): Promise<void> {
    let failed = false;
    for (const [name, text] of [...this.unsaved]) {
      try {
        this.versions.set(name, (await fetchJSON<FileEntry>("PUT", pathOf(name), text)).version);
        if (this.unsaved.get(name) === text) this.unsaved.delete(name);
      } catch (error) {
        failed = true;
        if (error instanceof Refusal) report(`${name} is not saved: ${messageOf(error)}`);
        else this.saveIn(retryMillis);
      }
    }
    if (failed) this.saving.value = "Not saved";
    else if (this.unsaved.size === 0) this.saving.value = "Saved";
  }

  private saveIn(millis: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), millis);
  }

  /** Takes the server's text, unless there is newer text here. */
  private async load(name: string): Promise<void> {
    const known = this.versions.get(name);
    if (this.unsaved.has(name) || (known && files.value?.some((file) => file.name === name && file.version === known)))
      return;
    const { text, version } = await fetchJSON<{ text: string; version: string }>("GET", pathOf(name));
    if (this.unsaved.has(name) || this.versions.get(name) !== known || version === known) return;
    this.versions.set(name, version);
    const state = this.states.get(name);
    if (!state) {
      this.states.set(name, EditorState.create({ doc: text, extensions: [this.extensions, this.recorder(name)] }));
      return;
    }
    const changes = difference(state.doc.toString(), state.toText(text).toString());
    const transaction = state.update({ changes, annotations: Transaction.remote.of(true) });
    if (this.view.state === state) this.view.dispatch(transaction);
    else this.states.set(name, transaction.state);
  }

  private recorder(name: string): Extension {
    return EditorView.updateListener.of((update) => {
      this.states.set(name, update.state);
      if (!update.docChanged || update.transactions.some((t) => t.annotation(Transaction.remote))) return;
      this.unsaved.set(name, update.state.doc.toString());
      if (this.saving.value === "Saved") this.saving.value = "Saving…";
      this.saveIn(saveMillis);
    });
  }

  /** Follows what the terminal, or another tab, did to the files. */
  private reconcile(list: FileEntry[]): void {
    const name = this.active.value;
    if (name !== undefined && (this.unsaved.has(name) || list.some((file) => file.name === name))) {
      this.load(name).catch(report);
      return;
    }
    this.active.value = undefined;
    const fallback = list.find((file) => file.name === this.first) ?? list[0];
    if (fallback) void this.open(fallback.name);
  }
}
