/** Filters the catalogue as the reader types. The server does the filtering, so every view has an address. */

import { call, debounced, element, fill, Latest, report } from "./dom.ts";

export function catalogue(): void {
  const form = element<HTMLFormElement>("#filters");
  const latest = new Latest();

  async function refresh(): Promise<void> {
    const chosen = [...new FormData(form)].filter(([, value]) => value !== "") as [string, string][];
    const address = chosen.length > 0 ? `/?${new URLSearchParams(chosen)}` : "/";
    try {
      const response = await call(address, { signal: latest.next() });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      for (const part of ["#facets", "#results"]) fill(element(part), page.querySelector(part)?.innerHTML ?? "");
      history.replaceState(null, "", address);
    } catch (error) {
      report(element("#results"), error);
    }
  }

  form.addEventListener("input", debounced(60, refresh));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void refresh();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || form.contains(document.activeElement)) return;
    event.preventDefault();
    element("#search").focus();
  });
}
