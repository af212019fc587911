// The page's end of a terminal, which lives on the server. The page edits the line being typed, and
// draws it under the output. All that stays on the screen, that line's echo too, comes from the server.
import type { Terminal } from "@xterm/xterm";
import { readOnly, report } from "../api";
import { commandEdit, openCommandEditor, orphanCommandEditor } from "../editor/command";
import type { TerminalEvent, TerminalState } from "../protocol";
import { Signal } from "../signal";
import { type Input, type KeyName, parseInput } from "./keys";
import { Line } from "./line";
import { Link } from "./link";

const candidatesMax = 200;
const pasteLengthMax = 1 << 20;
const draftLengthMax = 16 << 10;
const editKeptMillis = 500;

/** These keys need the prompt, so they wait for it, and what is typed after them does too. */
const promptKeys: (KeyName | undefined)[] = ["tab", "older", "newer"];

const running: TerminalState = { mode: "running", heard: 0 };

interface Surroundings {
  /** Is awaited ahead of each command, so that the command sees the editor's latest text. */
  beforeRun(): Promise<unknown>;
  closed(): void;
}

export class Session {
  /** What the terminal is doing. It is "running" as soon as a line is entered. */
  readonly state = new Signal<TerminalState | undefined>(undefined);

  private readonly line: Line;
  private readonly link: Link;
  private heard: TerminalState | undefined;
  private typedAhead: Input[] = [];
  /** The lines that have been entered in one go, as by a paste. */
  private entered: string[] = [];
  private completing = false;
  private toldDraft = "";
  /** Whether anything was typed on this page, and whether the server has yet to speak on this connection. */
  private typed = false;
  private unanswered = true;
  private history: string[] = [];
  private recalled = 0;
  private unrecalled = "";
  private cut = "";
  private editor: { keeper: number; view: unknown } | undefined;

  constructor(
    readonly number: number,
    readonly screen: Terminal,
    private readonly surroundings: Surroundings,
  ) {
    this.line = new Line(screen);
    this.link = new Link(number, {
      opened: () => this.reconnected(),
      output: (data, drawn) => {
        this.line.hide();
        screen.write(data, drawn);
        if (this.state.value?.mode === "reading") screen.write("", () => this.draw());
      },
      event: (event) => this.handle(event),
      restarted: () => {
        this.line.hide();
        if (this.heard?.mode === "prompt") return;
        screen.write(
          "\r\n\x1b[0;33mThe command was stopped, because its cluster was reset, put away or moved to another server.\x1b[0m\r\n",
        );
      },
    });
    if (!readOnly) screen.onData((data) => this.accept(data));
    screen.onResize(() => {
      this.tellSize();
      this.draw();
    });
  }

  /** Runs a command at the next prompt. What is being typed is kept. */
  run(command: string): void {
    this.screen.scrollToBottom();
    this.link.give({ type: "run", text: command.trimEnd() }, this.surroundings.beforeRun);
    this.settle();
  }

  /** Ends the running command, even one that takes Ctrl-C as a key. */
  interrupt(): void {
    this.link.give({ type: "interrupt", text: this.line.text });
    this.typedAhead = [];
    this.line.set("");
    this.recalled = this.history.length;
    this.drain();
  }

  tellSize(): void {
    if (this.screen.element) this.link.tell({ type: "resize", columns: this.screen.cols });
  }

  end(): void {
    this.link.end();
    this.closeEditor();
    this.screen.dispose();
  }

  private reconnected(): void {
    this.completing = false;
    this.tellSize();
    this.unanswered = true;
    this.tellDraft(this.typed);
  }

  private accept(data: string): void {
    if (data.length + this.line.length > pasteLengthMax) {
      report("A paste can be at most 1 MiB (the sandbox's limit). Upload a file instead.");
      return;
    }
    this.typed = true;
    const inputs = parseInput(data);
    if (this.heard?.mode !== "raw" && inputs[0]?.key === "interrupt") {
      this.interrupt();
      return;
    }
    this.typedAhead = this.typedAhead.concat(inputs);
    this.drain();
  }

  private drain(): void {
    if (this.heard?.mode === "raw" && !readOnly) {
      const text = this.line.text + this.typedAhead.map((input) => input.text).join("");
      this.typedAhead = [];
      this.line.set("");
      if (text) this.link.give({ type: "keys", text });
    }
    let taken = 0;
    for (const input of this.typedAhead) {
      if (this.completing || (promptKeys.includes(input.key) && !this.takesLine())) break;
      taken++;
      if (input.key) this.press(input.key);
      else this.line.insert(input.text);
    }
    this.typedAhead = this.typedAhead.slice(taken);
    this.sendEntered();
    this.tellDraft(false);
    this.settle();
  }

  private takesLine(): boolean {
    const mode = this.heard?.mode;
    return (mode === "prompt" || mode === "reading") && this.link.settled && this.entered.length === 0;
  }

  private settle(): void {
    const unsettled = !this.link.settled && this.heard?.mode !== "raw" && this.heard?.mode !== "running";
    this.state.value = unsettled ? running : this.heard;
    this.draw();
  }

  private draw(): void {
    if (!this.takesLine()) return;
    // A command that reads may be in the middle of a line of output, which an empty line must not wipe.
    if (this.heard?.mode === "reading" && this.line.length === 0) this.line.hide();
    else this.line.draw(this.heard?.prompt ?? "");
  }

  private sendEntered(): void {
    if (this.entered.length === 0) return;
    this.link.give({ type: "lines", text: this.entered.splice(0).join("\n") }, this.surroundings.beforeRun);
  }

  private tellDraft(again: boolean): void {
    const text = this.line.length > draftLengthMax ? "" : this.line.text;
    if (readOnly || (text === this.toldDraft && !again)) return;
    this.toldDraft = text;
    this.link.tell({ type: "draft", text });
  }

  private press(key: KeyName): void {
    const { line } = this;
    const cut = (by: number) => {
      this.cut = line.erase(by) || this.cut;
    };
    const actions: Record<KeyName, () => unknown> = {
      enter: () => this.submit(),
      tab: () => this.complete(),
      backspace: () => line.erase(-1),
      delete: () => line.erase(1),
      left: () => line.move(-1),
      right: () => line.move(1),
      older: () => this.recall(-1),
      newer: () => this.recall(1),
      home: () => line.move(-Infinity),
      end: () => line.move(Infinity),
      "word-left": () => line.move(line.word(-1)),
      "word-right": () => line.move(line.word(1)),
      "cut-word": () => cut(line.word(-1)),
      "cut-start": () => cut(-Infinity),
      "cut-end": () => cut(Infinity),
      yank: () => line.insert(this.cut),
      other: () => undefined,
      interrupt: () => undefined,
      clear: () => this.screen.write("\x1b[2J\x1b[H"),
      eof: () => (line.length === 0 ? this.endInput() : line.erase(1)),
    };
    actions[key]();
  }

  private submit(): void {
    this.entered.push(this.line.text);
    this.line.set("");
    this.recalled = this.history.length;
  }

  private endInput(): void {
    this.sendEntered();
    this.link.give({ type: "eof" });
  }

  private recall(by: number): void {
    const index = this.recalled + by;
    if (this.heard?.mode !== "prompt" || index < 0 || index > this.history.length) return;
    if (this.recalled === this.history.length) this.unrecalled = this.line.text;
    this.recalled = index;
    this.line.set(this.history[index] ?? this.unrecalled);
  }

  private complete(): void {
    if (this.heard?.mode === "reading" || this.heard?.heredoc) {
      this.line.insert("\t");
      return;
    }
    this.completing = true;
    this.link.tell({ type: "complete", text: this.line.beforeCursor });
  }

  private offer(word: string, candidates: string[]): void {
    this.completing = false;
    let shared = candidates[0] ?? word;
    while (!candidates.every((candidate) => candidate.startsWith(shared))) shared = shared.slice(0, -1);
    if (shared.length > word.length) {
      this.line.erase(-[...word].length);
      this.line.insert(shared);
    } else if (candidates.length > 1 && this.takesLine()) {
      this.line.finish();
      this.screen.write(inColumns(candidates.slice(0, candidatesMax), this.screen.cols));
    }
  }

  private handle(event: TerminalEvent): void {
    if (event.closed) {
      this.surroundings.closed();
      return;
    }
    // What was typed without a connection is newer than the line that the server has.
    if (event.draft !== undefined && !(this.unanswered && this.typed)) {
      this.line.set(event.draft);
      this.toldDraft = event.draft;
    }
    if (event.history || event.ran) {
      this.history = event.history ?? this.history.concat(event.ran ?? []);
      this.recalled = this.history.length;
    }
    if (event.state) [this.heard, this.unanswered] = [event.state, false];
    if (this.heard?.mode !== "editing" && this.link.settled) this.closeEditor();
    if (event.edit) this.openEditor(event.edit);
    if (event.completion && this.completing) this.offer(event.completion.word, event.completion.candidates ?? []);
    this.drain();
  }

  /** The server is told the text as it is typed, so that a reload opens the editor where it was. */
  private openEditor({ name, text, problem }: NonNullable<TerminalEvent["edit"]>): void {
    if (this.editor && this.editor.view === commandEdit.value?.view) return; // The connection dropped, and the editor stayed.
    if (problem) report(`Not saved: ${problem}`);
    openCommandEditor(name, text, (text) => {
      this.closeEditor();
      this.link.give(text === undefined ? { type: "unedited" } : { type: "edited", text });
      this.settle();
      this.screen.focus();
    });
    const view = commandEdit.value?.view;
    let told = view?.state.doc;
    const keeper = setInterval(() => {
      if (!view || view.state.doc === told) return;
      told = view.state.doc;
      this.link.tell({ type: "editing", text: told.toString() });
    }, editKeptMillis);
    clearInterval(this.editor?.keeper);
    this.editor = { keeper, view };
  }

  private closeEditor(): void {
    if (!this.editor) return;
    clearInterval(this.editor.keeper);
    if (this.editor.view === commandEdit.value?.view) orphanCommandEditor();
    this.editor = undefined;
  }
}

function inColumns(words: string[], screenWidth: number): string {
  const width = Math.max(...words.map((word) => word.trimEnd().length)) + 2;
  const perRow = Math.max(Math.floor(screenWidth / width), 1);
  const endsRow = (index: number) => (index + 1) % perRow === 0 || index === words.length - 1;
  return words.map((word, index) => (endsRow(index) ? `${word}\r\n` : word.padEnd(width))).join("");
}
