/** Small helpers over the DOM and the site's API. */

/** The element that a page is known to have. */
export function element<T extends HTMLElement = HTMLElement>(selector: string): T {
  const found = document.querySelector<T>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

/** Handles clicks on whatever matches `selector`, now or later. */
export function onClick(selector: string, handle: (target: HTMLElement) => unknown): void {
  document.addEventListener("click", (event) => {
    const target = (event.target as Element).closest<HTMLElement>(selector);
    if (target) handle(target);
  });
}

/** Replaces an element's content with HTML from the server, and keeps the keyboard's place in it if it can. */
export function fill(slot: HTMLElement, html: string): void {
  const focused = slot.contains(document.activeElement) ? document.activeElement : null;
  const key = ["id", "name"].find((attribute) => focused?.hasAttribute(attribute));
  slot.innerHTML = html;
  slot.removeAttribute("aria-busy");
  if (key) {
    const twin = slot.querySelector<HTMLElement>(`[${key}="${CSS.escape(focused?.getAttribute(key) ?? "")}"]`);
    twin?.focus({ preventScroll: true });
  }
  showLocalTimes(slot);
}

/** Replaces an element's content with one paragraph of plain text. */
export function say(slot: HTMLElement, className: string, text: string): void {
  slot.replaceChildren(Object.assign(document.createElement("p"), { className, textContent: text, role: "status" }));
  slot.removeAttribute("aria-busy");
}

/** Shows why a request failed, unless it was cancelled on purpose. */
export function report(slot: HTMLElement, error: unknown): void {
  if (error instanceof Error && error.name !== "AbortError") say(slot, "notice bad", error.message);
}

export function showLocalTimes(root: ParentNode): void {
  for (const time of root.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

/** Calls the server. A refusal becomes an error whose message is fit to show. */
export async function call(address: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(address, init).catch((error: Error) => {
    throw error.name === "AbortError" ? error : new Error("The server does not answer. Is “foregone serve” running?");
  });
  if (response.status === 413) throw new Error("That is too large: a request may have up to 1 MiB.");
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export function post(address: string, body: unknown, signal: AbortSignal | null = null): Promise<Response> {
  const headers = { "content-type": "application/json" };
  return call(address, { method: "POST", headers, body: JSON.stringify(body), signal });
}

/** A line of work in which each new piece cancels the one before. */
export class Latest {
  #controller = new AbortController();

  /** Cancels what is under way, and gives the signal for what comes next. */
  next(): AbortSignal {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}

/** Calls `action` once calls have paused for `delay` milliseconds. */
export function debounced(delay: number, action: () => unknown): () => void {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(action, delay);
  };
}
