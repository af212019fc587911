import { useLayoutEffect, useState } from "preact/hooks";

/** A value that tells its listeners when it is replaced. */
export class Signal<T> {
  private readonly listeners = new Set<(value: T) => void>();

  constructor(private current: T) {}

  get value(): T {
    return this.current;
  }

  set value(next: T) {
    if (next === this.current) return;
    this.current = next;
    for (const listener of this.listeners) listener(next);
  }

  /** Calls the listener now and at each change, until the returned function is called. */
  watch(listener: (value: T) => void): () => void {
    this.listeners.add(listener);
    listener(this.current);
    return () => this.listeners.delete(listener);
  }
}

/** Returns a signal's value, and renders the component again when it changes. */
export function useSignal<T>(signal: Signal<T>): T {
  const [, setSeen] = useState(signal.value);
  useLayoutEffect(() => signal.watch((value) => setSeen(() => value)), [signal]);
  return signal.value;
}
