import { ensureSession, inPlace, Refusal, report } from "./api";
import { toast } from "./state";

const retryMillisFirst = 200;
const retryMillisMax = 4000;
const closeTryAgainLater = 1013;
const closeNotAllowed = 4000;
/** A replica's beat is a bare number: the milliseconds of silence after which it is to be given up. */
const beat = /^\d+$/;

interface Handlers {
  path(): string;
  opened(): void;
  received(data: string | ArrayBuffer): void;
  closed(): void;
}

/** A websocket that opens itself again whenever it closes. */
export class Socket {
  private socket: WebSocket | undefined;
  private retryMillis = retryMillisFirst;
  private ended = false;
  private silenceMillis: number | undefined;
  private silence: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly handlers: Handlers) {
    this.connect();
  }

  send(message: object): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  /** Closes the socket for good. */
  end(): void {
    this.ended = true;
    clearTimeout(this.silence);
    this.socket?.close();
  }

  /**
   * Only the first socket waits for the session. That request may be sent on a kept connection to a server
   * that has gone silent, while a websocket always gets a new one.
   */
  private connect(): void {
    if (this.ended) return;
    const first = !this.socket;
    if (!first) this.open();
    ensureSession().then(
      () => first && this.open(),
      (error) => (error instanceof Refusal ? this.giveUp(error.message) : first && this.retry()),
    );
  }

  private open(): void {
    if (this.ended) return;
    const socket = new WebSocket(location.origin.replace(/^http/, "ws") + inPlace(this.handlers.path()));
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    this.expectWord(socket, 2); // The handshake may have to wait until a dead replica's clusters are free.
    socket.onopen = () => this.handlers.opened();
    socket.onmessage = (event: MessageEvent<string | ArrayBuffer>) => {
      const isBeat = typeof event.data === "string" && beat.test(event.data);
      if (isBeat) this.silenceMillis = Number(event.data);
      this.expectWord(socket, 1);
      this.retryMillis = retryMillisFirst;
      if (!isBeat) this.handlers.received(event.data);
    };
    socket.onclose = (event) => {
      clearTimeout(this.silence);
      if (this.ended) return;
      // The page that comes instead says why: the link was revoked, or the presentation is over.
      if (event.code === closeNotAllowed) return location.reload();
      if (event.code === closeTryAgainLater) report(event.reason);
      this.handlers.closed();
      this.retry();
    };
  }

  /** Closing a socket takes an answer too, so a silent one is left behind without waiting for that. */
  private expectWord(socket: WebSocket, patience: number): void {
    clearTimeout(this.silence);
    if (this.silenceMillis === undefined) return;
    this.silence = setTimeout(() => {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
      this.handlers.closed();
      this.retry();
    }, this.silenceMillis * patience);
  }

  private giveUp(text: string): void {
    this.end();
    toast.value = { text, lasting: true };
  }

  private retry(): void {
    // The jitter spreads a classroom's return after a restart.
    setTimeout(() => this.connect(), this.retryMillis * (0.5 + Math.random()));
    this.retryMillis = Math.min(this.retryMillis * 2, retryMillisMax);
  }
}
