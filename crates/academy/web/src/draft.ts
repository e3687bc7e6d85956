/** Text that survives a reload. The server keeps it; the browser keeps only what the server has not yet confirmed. */

import { call, debounced, element } from "./dom.ts";

export class Draft {
  text: string;
  readonly starter: string;
  readonly #name: string;
  readonly #sendSoon = debounced(400, () => this.#send());
  /** Saves go one after another, so that an older text cannot land last. */
  #sending = Promise.resolve();

  /** Reads `data-name`, `data-starter` and `data-draft`. */
  constructor({ dataset }: HTMLElement) {
    this.#name = dataset.name ?? "";
    this.starter = dataset.starter ?? "";
    const unsent = localStorage.getItem(this.#name);
    this.text = unsent ?? dataset.draft ?? this.starter;
    if (unsent !== null) this.#send();
  }

  keep(text: string): void {
    this.text = text;
    element("#saved").textContent = "";
    this.#sendSoon();
    localStorage.setItem(this.#name, text);
  }

  #send(): void {
    this.#sending = this.#sending.then(async () => {
      const body = this.text;
      try {
        await call(`/api/drafts/${encodeURIComponent(this.#name)}`, { method: "PUT", body });
        if (localStorage.getItem(this.#name) !== body) return;
        localStorage.removeItem(this.#name);
        element("#saved").textContent = "Saved";
      } catch {
        element("#saved").textContent = "Saved in this browser only";
      }
    });
  }
}
