import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { IconButton } from "./icons";

interface Props {
  label: string;
  header: ComponentChildren;
  children: ComponentChildren;
  close: () => void;
}

/** A pane over the map. It takes the focus, gives it back, and closes on Escape; the rest of the page stays usable. */
export function Sheet({ label, header, children, close }: Props) {
  const sheet = useRef<HTMLElement>(null);

  useEffect(() => {
    const opener = document.activeElement;
    const element = sheet.current;
    element?.focus();
    return () => {
      const unclaimed = document.activeElement === document.body || element?.contains(document.activeElement);
      if (unclaimed && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);

  useEffect(() => {
    const closeOnEscape = (event: KeyboardEvent) => event.key === "Escape" && close();
    document.addEventListener("keydown", closeOnEscape);
    return () => document.removeEventListener("keydown", closeOnEscape);
  }, [close]);

  return (
    <section class="pane inspector" ref={sheet} tabIndex={-1} aria-label={label}>
      <header class="pane-header">
        {header}
        <IconButton icon="close" label="Back to the cluster" onClick={close} />
      </header>
      {children}
    </section>
  );
}
