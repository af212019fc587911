/** Returns an element that the page's template is known to have. */
export function find<T extends HTMLElement>(selector: string, within: ParentNode = document): T {
  const element = within.querySelector<T>(selector);
  if (!element) throw new Error(`The page has no ${selector}.`);
  return element;
}

/** The value that lets a style element past the page's Content-Security-Policy. */
export function styleNonce(): string {
  return find("script[nonce]").nonce ?? "";
}
