// The files that are open in an editor, kept in step with the server, where others may change them too.
import { EditorState, type Extension, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { fetchJSON, messageOf, Refusal, report, request } from "../api";
import type { FileEntry } from "../protocol";
import { Signal } from "../signal";
import { readBackups, writeBackups } from "./backup";
import { changesTo } from "./changes";
import { type Clash, merge } from "./merge";
import { nonce } from "./yaml";

const saveMillis = 400;
const retryMillis = 2000;

interface Stored {
  text: string;
  version: string;
}

interface Document {
  state: EditorState;
  /** What the server had when this was last in step with it. */
  base: Stored;
  unsaved: boolean;
  /** The text of a write whose answer has not come. */
  sent?: string;
  /** Newer text that clashes with what was typed. Nothing is written until the user has chosen. */
  theirs?: Stored;
}

export interface Source {
  /** The route that reads, writes and deletes a file. */
  path: string;
  files: Signal<FileEntry[] | undefined>;
  extensions(name: string): Extension;
  /** The file to show while the user has chosen none. */
  first?: string;
  saved?(): void;
}

/** Ends a save that a stalled server will never answer, so that it is sent again. A slow line still gets 10 KB a second. */
function patienceFor(text: string): AbortSignal {
  return AbortSignal.timeout(20_000 + Math.round(text.length / 10));
}

export class Documents {
  readonly view = new EditorView({ extensions: nonce });
  readonly active = new Signal<string | undefined>(undefined);
  readonly saving = new Signal<"Saved" | "Saving…" | "Not saved">("Saved");
  readonly conflict = new Signal<{ name: string; clashes: Clash[] } | undefined>(undefined);

  private readonly documents = new Map<string, Document>();
  /** Reads and writes take turns, so that an answer is never older than what is known. */
  private turns: Promise<unknown> = Promise.resolve();
  private timer: number | undefined;
  private wanted: string | undefined;

  constructor(private readonly source: Source) {
    for (const { name, text, base, version, sent } of readBackups()) {
      this.documents.set(name, {
        state: this.newState(name, text),
        base: { text: base, version },
        unsaved: true,
        sent,
      });
      this.saving.value = "Saving…";
      this.show(name);
    }
    source.files.watch((list) => list && this.reconcile(list));
    addEventListener("pagehide", () => this.backUp());
    addEventListener("beforeunload", (event) => {
      if (this.unsaved().length === 0) return;
      void this.save();
      event.preventDefault();
    });
  }

  pathOf(name: string, more: Record<string, string> = {}): string {
    return `${this.source.path}?${new URLSearchParams({ name, ...more })}`;
  }

  async open(name: string): Promise<void> {
    this.wanted = name;
    if (this.documents.has(name)) this.show(name);
    await this.inTurn(() => this.refresh(name)).then(() => this.wanted === name && this.show(name), report);
  }

  async remove(name: string): Promise<void> {
    await this.inTurn(() => request("DELETE", this.pathOf(name)));
    this.documents.delete(name);
    if (this.conflict.value?.name === name) this.conflict.value = undefined;
    this.reconcile(this.source.files.value?.filter((file) => file.name !== name) ?? []);
    await this.save();
  }

  /** Writes what has been typed. It never rejects: text that could not be saved stays unsaved. */
  save(): Promise<void> {
    clearTimeout(this.timer);
    return this.inTurn(() => this.writeUnsaved());
  }

  /** Ends the conflict. Changes that do not clash are all kept. */
  resolve(choose: (clash: Clash) => string[]): void {
    const name = this.conflict.value?.name ?? "";
    const document = this.documents.get(name);
    if (!document?.theirs) return;
    const text = merge(document.base.text, document.state.doc.toString(), document.theirs.text, choose);
    this.adopt(document, document.theirs, text, true);
    this.conflict.value = undefined;
    this.show(name);
    void this.save();
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turns.then(work);
    this.turns = result.catch(() => {});
    return result;
  }

  private unsaved(): [string, Document][] {
    return [...this.documents].filter(([, document]) => document.unsaved);
  }

  private backUp(): void {
    writeBackups(
      this.unsaved().map(([name, { state, base, sent }]) => ({
        name,
        text: state.doc.toString(),
        base: base.text,
        version: base.version,
        sent,
      })),
    );
  }

  private async writeUnsaved(): Promise<void> {
    let failed = false;
    for (const [name, document] of this.unsaved()) {
      try {
        await this.write(name, document);
        failed ||= document.theirs !== undefined;
      } catch (error) {
        failed = true;
        if (error instanceof Refusal) report(`${name} is not saved: ${messageOf(error)}`);
        else this.saveIn(retryMillis);
      }
    }
    this.backUp();
    if (failed) this.saving.value = "Not saved";
    else if (this.unsaved().length === 0) this.saving.value = "Saved";
  }

  private async write(name: string, document: Document): Promise<void> {
    // A write whose answer was lost may have arrived. If the file is gone, this write makes it again.
    if (document.theirs || document.sent !== undefined) await this.load(name).catch(unlessRefused);
    if (document.theirs || !document.unsaved) return;
    const { base, state } = document;
    const text = state.doc.toString();
    document.sent = text;
    try {
      const path = this.pathOf(name, { base: base.version });
      const { version } = await fetchJSON<FileEntry>("PUT", path, text, patienceFor(text));
      Object.assign(document, { base: { text, version }, unsaved: document.state.doc !== state.doc, sent: undefined });
      this.source.saved?.();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      document.sent = undefined;
      await this.load(name).catch(unlessRefused);
      if (document.base !== base) this.saveIn(0);
      else if (!document.theirs) throw error;
    }
  }

  private saveIn(millis: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), millis);
  }

  private async refresh(name: string): Promise<void> {
    const document = this.documents.get(name);
    const listed = this.source.files.value?.find((file) => file.name === name);
    if (!document || (!document.unsaved && listed?.version !== document.base.version)) await this.load(name);
  }

  /** Takes the server's text, and merges it with whatever has been typed here. */
  private async load(name: string): Promise<void> {
    const { text, version } = await fetchJSON<Stored>("GET", this.pathOf(name));
    const theirs = { text: text.replace(/\r\n?/g, "\n"), version };
    const document = this.documents.get(name);
    if (!document) {
      this.documents.set(name, { state: this.newState(name, theirs.text), base: theirs, unsaved: false });
      return;
    }
    if (theirs.text === document.sent) document.base = theirs;
    if (version === document.base.version && !document.theirs) return;
    const clashes: Clash[] = [];
    const merged = merge(document.base.text, document.state.doc.toString(), theirs.text, (clash) => {
      clashes.push(clash);
      return clash.mine;
    });
    if (clashes.length > 0) {
      document.theirs = theirs;
      this.conflict.value = { name, clashes };
    } else {
      this.adopt(document, theirs, merged, false);
      if (this.conflict.value?.name === name) this.conflict.value = undefined;
    }
  }

  /** Undo takes back the user's own choice, but never somebody else's change. */
  private adopt(document: Document, base: Stored, text: string, undoable: boolean): void {
    const transaction = document.state.update({
      changes: changesTo(document.state.doc, text),
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(undoable)],
    });
    if (this.view.state === document.state) this.view.dispatch(transaction);
    else document.state = transaction.state;
    Object.assign(document, { base, unsaved: text !== base.text, theirs: undefined, sent: undefined });
  }

  private newState(name: string, text: string): EditorState {
    const recorder = EditorView.updateListener.of((update) => {
      const document = this.documents.get(name);
      if (!document) return;
      document.state = update.state;
      if (!update.docChanged || update.transactions.some((t) => t.annotation(Transaction.remote))) return;
      document.unsaved = true;
      if (this.saving.value === "Saved") this.saving.value = "Saving…";
      this.saveIn(saveMillis);
    });
    return EditorState.create({ doc: text, extensions: [this.source.extensions(name), recorder] });
  }

  private show(name: string): void {
    const document = this.documents.get(name);
    if (!document) return;
    if (this.view.state !== document.state) this.view.setState(document.state);
    this.active.value = name;
  }

  /** Follows what a terminal, another tab or another person did to the files. */
  private reconcile(list: FileEntry[]): void {
    if (this.unsaved().length > 0) this.saveIn(saveMillis);
    const name = this.active.value;
    if (name !== undefined && (this.documents.get(name)?.unsaved || list.some((file) => file.name === name))) {
      this.inTurn(() => this.refresh(name)).catch(() => {}); // The next list, or the next write, tries again.
      return;
    }
    this.active.value = undefined;
    const named = (wanted: string | undefined) => list.find((file) => file.name === wanted);
    const fallback = named(this.wanted) ?? named(this.source.first) ?? list[0];
    if (fallback) void this.open(fallback.name);
  }
}

function unlessRefused(error: unknown): void {
  if (!(error instanceof Refusal)) throw error;
}
