// What every question's card can do, wherever it is shown.
import { find } from "../dom";

/** The server understood a request and said no; the message is for the student. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

const patienceMs = 10_000;

/** Gets a path, or posts a body to it. */
export async function call(path: string, body?: object): Promise<Response> {
  const response = await fetch(path, {
    signal: AbortSignal.timeout(patienceMs),
    cache: "no-store",
    ...(body && { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" } }),
  }).catch(() => undefined);
  if (!response || response.status >= 500) throw new Error("The server cannot be reached.");
  if (!response.ok) throw new Refusal((await response.text()).trim(), response.status);
  return response;
}

/** Returns the places of the options that are ticked on a card. */
export function placesOn(card: Element): number[] {
  return [...card.querySelectorAll<HTMLInputElement>("[name=option]:checked")].map((input) => Number(input.value));
}

async function send(card: HTMLElement, path: string, body: object, done: () => string): Promise<void> {
  const { question, attempt } = card.dataset;
  find(".outcome", card).textContent = await call(path, { question, attempt, ...body }).then(
    done,
    (error: Error) => error.message,
  );
}

function showReport(card: HTMLElement, shown: boolean): void {
  find("[data-report]", card).ariaExpanded = String(shown);
  find(".report", card).hidden = !shown;
  find(shown ? ".report select" : "[data-report]", card).focus();
}

/** Makes the bookmarks and reports within an element work, also on cards that arrive later. */
export function wireCards(within: HTMLElement): void {
  within.addEventListener("click", (event) => {
    const button = (event.target as Element).closest<HTMLElement>("[data-bookmark], [data-report]");
    const card = button?.closest<HTMLElement>(".question");
    if (!button || !card) return;
    if (button.matches("[data-report]")) return showReport(card, button.ariaExpanded !== "true");
    const on = button.ariaPressed !== "true";
    void send(card, "/ui/bookmarks", { on }, () => {
      button.ariaPressed = String(on);
      return "";
    });
  });
  within.addEventListener("submit", (event) => {
    const form = event.target as HTMLFormElement;
    const card = form.closest<HTMLElement>(".question");
    if (!card || !form.matches(".report")) return;
    event.preventDefault();
    void send(card, "/ui/reports", Object.fromEntries(new FormData(form)), () => {
      showReport(card, false);
      return "Thank you. The report has been sent.";
    });
  });
}
