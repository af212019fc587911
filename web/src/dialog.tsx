import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { IconButton } from "./icons";
import { Signal, useSignal } from "./signal";
import { toast } from "./state";

const toastMillis = 6000;

const shown = new Signal<{ title: string; body: ComponentChildren } | undefined>(undefined);

export function openDialog(title: string, body: ComponentChildren): void {
  shown.value = { title, body };
}

export function closeDialog(): void {
  shown.value = undefined;
}

/** Asks before something that cannot be undone. */
export function confirmFirst(title: string, consequence: string, verb: string, action: () => void): void {
  const proceed = () => {
    closeDialog();
    action();
  };
  openDialog(
    title,
    <>
      <p>{consequence}</p>
      <footer>
        <button type="button" class="button" onClick={closeDialog}>
          Cancel
        </button>
        <button type="button" class="button danger" onClick={proceed}>
          {verb}
        </button>
      </footer>
    </>,
  );
}

export function Overlays() {
  const content = useSignal(shown);
  const message = useSignal(toast);
  const dialog = useRef<HTMLDialogElement>(null);

  useEffect(() => {
    if (content) dialog.current?.showModal();
    else dialog.current?.close();
  }, [content]);

  useEffect(() => {
    if (message?.lasting) return;
    const timer = setTimeout(() => {
      toast.value = undefined;
    }, toastMillis);
    return () => clearTimeout(timer);
  }, [message]);

  return (
    <>
      <dialog ref={dialog} aria-labelledby="dialog-title" onClose={closeDialog}>
        <header>
          <h2 id="dialog-title">{content?.title}</h2>
          <IconButton icon="close" label="Close" onClick={closeDialog} />
        </header>
        {content?.body}
      </dialog>
      <div role="alert">{message && <p class="toast">{message.text}</p>}</div>
    </>
  );
}
