import { FitAddon } from "@xterm/addon-fit";
import { Terminal } from "@xterm/xterm";
import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { setPaused } from "../controls";
import { find, styleNonce } from "../dom";
import { commandEdit } from "../editor/command";
import { useSignal } from "../signal";
import { commandRunning, status } from "../state";
import { Session } from "./session";

/** A command that ends sooner than this is not worth a word. */
const lingerMillis = 700;

const theme = {
  background: "#10151f",
  foreground: "#dde3ee",
  cursor: "#9db6ff",
  selectionBackground: "#33456e",
  scrollbarSliderBackground: "#283144",
  scrollbarSliderHoverBackground: "#435069",
  red: "#ff8f87",
  green: "#6fd6a0",
  yellow: "#f0c36a",
  blue: "#8fabff",
  brightBlue: "#8fabff",
  magenta: "#c9a6ff",
  cyan: "#74d3e0",
};

function Header({ session }: { session: Session }) {
  const running = useSignal(commandRunning);
  const paused = useSignal(status)?.paused;
  const queued = useSignal(session.queued).length > 0;
  const raw = useSignal(session.raw);
  const editing = useSignal(commandEdit);
  const [lingering, setLingering] = useState(false);
  useEffect(() => {
    setLingering(false);
    const timer = setTimeout(() => setLingering(running), lingerMillis);
    return () => clearTimeout(timer);
  }, [running]);

  const waiting = running && lingering;
  let message = queued ? "Your next command starts when this one ends." : "Running…";
  if (raw) message = "Your keys go to the container. Type exit to leave.";
  if (paused && !raw) message = "This command is waiting, and the cluster is paused.";
  if (editing) message = "This command is waiting for the editor.";
  return (
    <>
      <h2>Terminal</h2>
      <span class={waiting && (paused || queued) ? "hint waiting" : "hint"} role="status">
        {waiting ? message : "Tab completes · Shift+Tab leaves"}
      </span>
      {waiting && paused && (
        <button type="button" class="button small" onClick={() => setPaused(false)}>
          Resume
        </button>
      )}
      {waiting && (
        <button type="button" class="button small" onClick={() => session.interrupt()}>
          {raw ? "Disconnect" : "Stop (Ctrl+C)"}
        </button>
      )}
    </>
  );
}

/** xterm.js makes its style elements while it opens, and has no option for their nonce. */
function openWithNonce(screen: Terminal, parent: HTMLElement): void {
  const create = document.createElement;
  const nonce = styleNonce();
  document.createElement = (tag: string) => Object.assign(create.call(document, tag), tag === "style" ? { nonce } : {});
  try {
    screen.open(parent);
  } finally {
    document.createElement = create;
  }
}

/** Returns the keys that the browser should have: leaving, copying a selection, and pasting. */
function isForBrowser(event: KeyboardEvent, screen: Terminal): boolean {
  if (event.key === "Tab") return event.shiftKey;
  return event.ctrlKey && (event.key === "v" || (event.key === "c" && screen.hasSelection()));
}

export async function openTerminal(beforeRun: () => Promise<unknown>): Promise<Session> {
  const parent = find("#terminal .screen");
  const { fontFamily } = getComputedStyle(parent);
  const fontSize = () => Math.round(Number.parseFloat(getComputedStyle(parent).fontSize));
  // The cell size is measured once, so the font must be there first.
  await document.fonts.load(`1em ${fontFamily}`).catch(() => undefined);

  const screen = new Terminal({
    theme,
    fontFamily,
    fontSize: fontSize(),
    lineHeight: 1.1,
    convertEol: true,
    scrollback: 5000,
  });
  const fit = new FitAddon();
  screen.loadAddon(fit);
  screen.attachCustomKeyEventHandler((event) => !isForBrowser(event, screen));
  openWithNonce(screen, parent);
  fit.fit();
  new ResizeObserver(() => {
    screen.options.fontSize = fontSize();
    fit.fit();
  }).observe(parent);

  find("#skip").onclick = () => screen.focus();

  const session = new Session(screen, beforeRun);
  render(<Header session={session} />, find("#terminal .pane-header"));
  if (matchMedia("(min-width: 1100px)").matches) screen.focus();
  return session;
}
