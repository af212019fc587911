// The page's end of a shell. Lines are edited here; the server runs them, completes them and says
// when one needs more. Input that comes while a command runs waits, as it does in a real terminal.
import type { Terminal } from "@xterm/xterm";
import { report } from "../api";
import { openCommandEditor, orphanCommandEditor } from "../editor/command";
import type { TerminalEvent, TerminalRequest } from "../protocol";
import { Signal } from "../signal";
import { Socket } from "../socket";
import { commandRunning } from "../state";
import { type Input, type KeyName, parseInput } from "./keys";
import { Line } from "./line";

const candidatesMax = 200;

/** "stdin" edits a line for the running command; "completing" waits for the answer to Tab. */
type Mode = "offline" | "prompt" | "running" | "stdin" | "completing";

export class Session {
  /** Commands from the lesson that wait for the prompt. */
  readonly queued = new Signal<string[]>([]);

  /** Whether the running command takes every key as it is pressed, as kubectl exec -it does. */
  readonly raw = new Signal(false);

  private readonly line: Line;
  private readonly socket: Socket;
  private mode: Mode = "offline";
  private typedAhead: Input[] = [];
  private prompt = "";
  /** The earlier lines of an unfinished script, each with its line end. */
  private script = "";
  private history: string[] = [];
  private recalled = 0;
  private draft = "";
  private cut = "";
  private sending: Promise<unknown> = Promise.resolve();

  /** beforeRun is awaited ahead of each command, so that the command sees the editor's latest text. */
  constructor(
    private readonly screen: Terminal,
    private readonly beforeRun: () => Promise<unknown>,
  ) {
    this.line = new Line(screen);
    this.socket = new Socket({
      path: () => "/ui/terminal",
      opened: () => this.sendSize(),
      received: (data) => (typeof data === "string" ? this.handle(JSON.parse(data)) : this.print(data)),
      closed: () => this.disconnect(),
    });
    screen.onData((data) => this.accept(parseInput(data)));
    screen.onResize(() => {
      this.sendSize();
      if (this.mode === "prompt") this.line.draw();
    });
  }

  /** Types a command at the next prompt, in place of whatever was being typed. */
  run(command: string, takeFocus: boolean): void {
    if (takeFocus) this.screen.focus();
    this.queued.value = [...this.queued.value, command];
    this.screen.scrollToBottom();
    this.drain();
  }

  /** Ends the running command, even one that takes Ctrl-C as a key. */
  interrupt(): void {
    if (this.mode !== "running" && this.mode !== "stdin") return;
    this.typedAhead = [];
    this.line.set("");
    this.mode = "running";
    this.screen.write("^C");
    this.send({ type: "interrupt" });
  }

  private accept(inputs: Input[]): void {
    const interrupted = !this.raw.value && inputs.some((input) => input.key === "interrupt");
    if (interrupted && (this.mode === "running" || this.mode === "stdin")) {
      this.interrupt();
      return;
    }
    this.typedAhead = this.typedAhead.concat(inputs);
    this.drain();
  }

  private drain(): void {
    const [command, ...later] = this.queued.value;
    if (command !== undefined && this.mode === "prompt" && this.typedAhead.length === 0) {
      this.queued.value = later;
      this.script = "";
      this.line.hide();
      this.line.begin(this.prompt);
      this.line.set("");
      this.typedAhead = parseInput(`${command.trimEnd()}\n`);
    }
    if (this.mode === "stdin" && this.raw.value) {
      this.sendKeys();
      return;
    }
    while (this.editing()) {
      const input = this.typedAhead.shift();
      if (!input) {
        this.line.draw();
        return;
      }
      if (input.key) this.press(input.key);
      else this.line.insert(input.text);
    }
  }

  private sendKeys(): void {
    const text = this.typedAhead
      .splice(0)
      .map((input) => input.text)
      .join("");
    if (text === "") return;
    this.mode = "running";
    this.send({ type: "input", text });
  }

  private editing(): boolean {
    return this.mode === "prompt" || this.mode === "stdin";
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
      clear: () => this.screen.write("\x1b[2J\x1b[H"),
      interrupt: () => this.abandon(),
      eof: () => (this.mode === "stdin" && line.text === "" ? this.endInput() : line.erase(1)),
    };
    actions[key]();
  }

  private submit(): void {
    const { text } = this.line;
    this.line.finish();
    this.line.set("");
    if (this.mode === "stdin") {
      this.send({ type: "input", text: `${text}\n` });
    } else {
      this.script += `${text}\n`;
      this.sending = this.sending.then(this.beforeRun);
      this.send({ type: "run", text: this.script.slice(0, -1) });
      commandRunning.value = true;
    }
    this.mode = "running";
  }

  private endInput(): void {
    this.mode = "running";
    this.send({ type: "eof" });
  }

  private abandon(): void {
    this.line.finish("^C");
    this.line.set("");
    this.line.begin(this.prompt);
    this.script = "";
    this.recalled = this.history.length;
  }

  private recall(by: number): void {
    const index = this.recalled + by;
    if (this.mode !== "prompt" || index < 0 || index > this.history.length) return;
    if (this.recalled === this.history.length) this.draft = this.line.text;
    this.recalled = index;
    this.line.set(this.history[index] ?? this.draft);
  }

  private complete(): void {
    if (this.mode === "stdin" || this.script.includes("<<")) {
      this.line.insert("\t");
      return;
    }
    this.line.draw();
    this.mode = "completing";
    this.send({ type: "complete", text: this.line.beforeCursor });
  }

  private offer(word: string, candidates: string[]): void {
    let shared = candidates[0] ?? word;
    while (!candidates.every((candidate) => candidate.startsWith(shared))) shared = shared.slice(0, -1);
    if (shared.length > word.length) {
      this.line.erase(-[...word].length);
      this.line.insert(shared);
    } else if (candidates.length > 1) {
      this.line.finish();
      this.screen.write(inColumns(candidates.slice(0, candidatesMax), this.screen.cols));
    }
  }

  private handle(event: TerminalEvent): void {
    switch (event.type) {
      case "prompt":
        this.commandEnded();
        this.remember(event.history);
        this.prompt = event.prompt;
        this.edit("prompt", event.prompt);
        break;
      case "more":
        commandRunning.value = false;
        this.edit("prompt", "> ");
        break;
      case "read":
        if (this.raw.value) {
          this.mode = "stdin";
          this.drain();
        } else this.edit("stdin", "");
        break;
      case "raw":
        this.raw.value = event.on ?? false;
        this.drain();
        break;
      case "edit":
        if (event.problem) report(`Not saved: ${event.problem}`);
        openCommandEditor(event.name, event.text ?? "", (text) => {
          this.send(text === undefined ? { type: "unedited" } : { type: "edited", text });
          this.screen.focus();
        });
        break;
      case "completion":
        this.offer(event.word ?? "", event.candidates ?? []);
        this.mode = "prompt";
        this.drain();
    }
  }

  private remember(history: string[] | undefined): void {
    const script = this.script.trimEnd();
    if (history) this.history = history;
    else if (script && script !== this.history.at(-1)) this.history.push(script);
    this.recalled = this.history.length;
    this.script = "";
  }

  /** Starts a line once the screen has drawn all output, below any that had no line end. */
  private edit(mode: Mode, prompt: string): void {
    if (this.mode === "stdin" && this.line.text !== "") this.line.hide();
    this.mode = "running";
    this.screen.write("", () => {
      if (this.mode === "offline") return;
      if (this.screen.buffer.active.cursorX > 0) this.screen.write("\r\n");
      this.mode = mode;
      this.line.begin(prompt);
      this.drain();
    });
  }

  /** The server sends no more than the screen has kept up with, so a flood cannot freeze the page. */
  private print(data: ArrayBuffer): void {
    this.screen.write(new Uint8Array(data), () => this.send({ type: "shown", bytes: data.byteLength }));
  }

  private disconnect(): void {
    if (this.mode === "prompt" || this.mode === "completing") this.line.hide();
    else if (this.mode !== "offline") this.screen.write("\r\n\x1b[2mThe connection closed.\x1b[0m\r\n");
    this.mode = "offline";
    this.commandEnded();
  }

  private commandEnded(): void {
    commandRunning.value = false;
    this.raw.value = false;
    orphanCommandEditor();
  }

  private sendSize(): void {
    this.send({ type: "resize", columns: this.screen.cols });
  }

  private send(request: TerminalRequest): void {
    this.sending = this.sending.then(() => this.socket.send(request));
  }
}

function inColumns(words: string[], screenWidth: number): string {
  const width = Math.max(...words.map((word) => word.trimEnd().length)) + 2;
  const perRow = Math.max(Math.floor(screenWidth / width), 1);
  const endsRow = (index: number) => (index + 1) % perRow === 0 || index === words.length - 1;
  return words.map((word, index) => (endsRow(index) ? `${word}\r\n` : word.padEnd(width))).join("");
}
