// Keeps a running attempt and the server in step. One request is in flight at a time, so a reply is never older than the last.
import { call, Refusal } from "./cards";
import { type Change, Outbox } from "./outbox";

export interface QuestionState {
  places: number[];
  flagged: boolean;
}

/** The server's view of an attempt. Times are its own, in milliseconds. */
export interface State {
  now: number;
  deadline?: number;
  submitted: boolean;
  questions: QuestionState[];
  card?: string;
}

export interface Listener {
  changed(): void;
  /** A question's card has come back with its key. */
  marked(position: number, card: string): void;
  ended(): void;
}

const pollMs = 10_000;
const retryMs = 2_000;
const slowMs = 1_500;

export class Saver {
  /** Why the last request failed, or that this one is slow. Empty if all is well. */
  trouble = "";
  private readonly outbox: Outbox;
  private aheadMs: number;
  private lastAt = 0;
  private running?: Promise<void>;
  private timer = 0;

  constructor(
    private readonly attempt: string,
    private state: State,
    private readonly listener: Listener,
  ) {
    this.outbox = new Outbox(attempt);
    this.aheadMs = state.now - Date.now();
  }

  /** The questions as the server has them, with the changes that are on their way. */
  get questions(): QuestionState[] {
    const questions = this.state.questions.map((question) => ({ ...question }));
    for (const { position, places, flagged } of this.outbox.changes) {
      const question = questions[position];
      if (question) Object.assign(question, places ? { places } : { flagged });
    }
    return questions;
  }

  get unsaved(): number {
    return this.outbox.changes.length;
  }

  /** Undefined if there is no deadline. */
  get leftMs(): number | undefined {
    return this.state.deadline && Math.max(0, this.state.deadline - Date.now() - this.aheadMs);
  }

  /** Reports whether the server has an answer to a question. */
  hasAnswer(position: number): boolean {
    return Boolean(this.state.questions[position]?.places.length);
  }

  change(change: Omit<Change, "at">): void {
    this.lastAt = Math.max(this.lastAt + 1, Math.round(Date.now() + this.aheadMs));
    this.outbox.add({ ...change, at: this.lastAt });
    this.listener.changed();
    void this.sync();
    this.watchForDelay();
  }

  /** A server that has stalled fails no request until it times out, and the student should know sooner. */
  private watchForDelay(): void {
    const waiting = this.outbox.changes;
    setTimeout(() => {
      if (this.trouble || !this.outbox.changes.some((change) => waiting.includes(change))) return;
      this.trouble = "Not saved yet";
      this.listener.changed();
    }, slowMs);
  }

  /** Sends what is waiting, or else asks for news. It goes on doing so by itself. */
  sync(): Promise<void> {
    this.running ??= this.exchange().finally(() => {
      this.running = undefined;
      clearTimeout(this.timer);
      const soon = this.trouble ? retryMs : Math.min(pollMs, (this.leftMs ?? pollMs) + 500);
      this.timer = setTimeout(() => void this.sync(), soon);
      this.listener.changed();
    });
    return this.running;
  }

  private async exchange(): Promise<void> {
    do {
      const [change] = this.outbox.changes;
      try {
        this.state = (await (await call(`/ui/attempts/${this.attempt}`, change)).json()) as State;
        this.aheadMs = this.state.now - Date.now();
        this.trouble = "";
      } catch (error) {
        const status = error instanceof Refusal ? error.status : 0;
        if (status === 409) return this.listener.ended();
        if (status !== 400) {
          this.trouble = status === 401 || status === 404 ? "Signed out: sign in again in another tab" : "Offline";
          return;
        }
      }
      if (change) this.outbox.remove(change);
      if (change && this.state.card) this.listener.marked(change.position, this.state.card);
      if (this.state.submitted) return this.listener.ended();
    } while (this.unsaved > 0);
  }
}
