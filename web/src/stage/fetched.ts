import { useEffect, useState } from "preact/hooks";
import { fetchJSON, messageOf, Refusal } from "../api";
import type { Step } from "../protocol";
import { type Signal, useSignal } from "../signal";
import { connected, files, picture, showSystem, steps } from "../state";
import { lookingAt } from "../time/past";
import type { Graph } from "./protocol";

/** A busy cluster changes faster than is worth asking, so requests keep this distance. */
const refreshMillis = 300;
/** After a failure, such as the database being away, it asks again by itself. */
const retryMillis = 3000;

const news: Signal<unknown>[] = [picture, steps, files, lookingAt, connected] as Signal<unknown>[];

interface Fetched<T> {
  value?: T;
  problem?: string;
  /** The problem is the server's "no", not a failure. */
  refused?: boolean;
}

/** Asks for a path now, and whenever the cluster or `also` changes. The last answer stays until the next comes. */
export function useFetched<T>(path: string | undefined, also?: unknown): Fetched<T> {
  const [fetched, setFetched] = useState<Fetched<T>>({});
  useEffect(() => {
    if (!path) return setFetched({});
    let wanted = false;
    let busy = false;
    let over = false;
    let last = "";
    const show = (next: Fetched<T>) => {
      const text = JSON.stringify(next);
      if (!over && text !== last) setFetched(next);
      last = text;
    };
    const ask = async () => {
      wanted = true;
      if (busy) return;
      busy = true;
      await undefined; // Lets all the signals that changed together have their say.
      while (wanted && !over && connected.value) {
        wanted = false;
        let pause = refreshMillis;
        await fetchJSON<T>("GET", path).then(
          (value) => show({ value }),
          (error) => {
            show({ problem: messageOf(error), refused: error instanceof Refusal });
            if (!(error instanceof Refusal)) [wanted, pause] = [true, retryMillis];
          },
        );
        await new Promise((resolve) => setTimeout(resolve, pause));
      }
      busy = false;
    };
    const stops = news.map((signal) => signal.watch(ask));
    return () => {
      over = true;
      for (const stop of stops) stop();
    };
  }, [path, also]);
  return fetched;
}

/** Asks once for what never changes. */
export function useFetchedOnce<T>(path: string): Fetched<T> {
  const [fetched, setFetched] = useState<Fetched<T>>({});
  useEffect(() => {
    let over = false;
    fetchJSON<T>("GET", path).then(
      (value) => over || setFetched({ value }),
      (error) => over || setFetched({ problem: messageOf(error) }),
    );
    return () => {
      over = true;
    };
  }, [path]);
  return fetched;
}

export function useGraph(): Fetched<Graph> {
  return useFetched<Graph>(`/ui/views/objects?system=${useSignal(showSystem)}`);
}

/** The steps of one sort, up to the moment that the student is looking at. */
export function useSteps(wanted: (step: Step) => boolean): Step[] {
  const until = useSignal(lookingAt) ?? Number.POSITIVE_INFINITY;
  return useSignal(steps).filter((step) => step.seq <= until && wanted(step));
}
