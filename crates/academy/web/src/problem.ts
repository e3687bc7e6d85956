/** The editor beside a statement, and verdicts as they stream in. */

import type { Language } from "#editor";
import { call, element, fill, Latest, onClick, post, report, say } from "./dom.ts";
import { Draft } from "./draft.ts";
import { showTab, startTabs } from "./tabs.ts";

/** Shows a submission's result as it changes. The browser reconnects by itself if the server restarts. */
function follow(id: string | number, signal: AbortSignal, then?: () => unknown): void {
  if (signal.aborted) return;
  const events = new EventSource(`/api/submissions/${id}/events`);
  signal.addEventListener("abort", () => events.close());
  events.onmessage = ({ data }) => {
    const { html, done }: { html: string; done: boolean } = JSON.parse(data);
    fill(element("#result"), html);
    if (!done) return;
    events.close();
    then?.();
  };
}

/** Fills a slot with the HTML that a request gives, or with why it failed. */
async function show(slot: HTMLElement, request: Promise<Response>): Promise<void> {
  try {
    fill(slot, await (await request).text());
  } catch (error) {
    report(slot, error);
  }
}

export function submission(): void {
  const { pending } = element("#result").dataset;
  if (pending) follow(pending, new Latest().next());
}

export async function problem(): Promise<void> {
  const { api, pending } = element("#desk").dataset;
  const [result, menu] = [element("#result"), element<HTMLSelectElement>("#language")];
  const [shown, ownRun] = [new Latest(), new Latest()];
  const drafts = [...menu.options].map((option) => new Draft(option));
  const draft = (): Draft => drafts[menu.selectedIndex] as Draft;
  const code = () => ({ language: menu.value as Language, source: draft().text });
  const refreshHistory = () => show(element("#history"), call(`${api}/submissions`));

  function begin(doing: string): AbortSignal {
    showTab("result");
    say(result, "verdict busy", doing);
    result.scrollIntoView({ block: "nearest" });
    return shown.next();
  }

  const run = () => show(result, post(`${api}/run`, code(), begin("Running the examples")));

  async function submit(): Promise<void> {
    const signal = begin("Submitting");
    try {
      const { id }: { id: number } = await (await post(`${api}/submissions`, code())).json();
      follow(id, signal, refreshHistory);
      await refreshHistory();
    } catch (error) {
      report(result, error);
    }
  }

  const grounds = document.getElementById("grounds");
  if (grounds) void show(grounds, post(`${api}/grounds`, null));
  if (pending) follow(pending, shown.next(), refreshHistory);
  startTabs();

  menu.value = localStorage.getItem("language") ?? menu.value;
  const { Editor } = await import("#editor");
  const editor = new Editor(element("#editor"), {
    label: "Your solution",
    onChange: (text) => draft().keep(text),
    keys: { "Mod-Enter": run, "Mod-Shift-Enter": submit },
  });
  const open = () => editor.open(code().language, draft().text);
  open();
  menu.addEventListener("change", () => {
    localStorage.setItem("language", menu.value);
    open();
  });

  onClick("#run", run);
  onClick("#submit", submit);
  onClick("#reset", () => editor.replace(draft().starter));
  onClick("#run-own", () => {
    const [slot, input] = [element("#own-result"), element<HTMLTextAreaElement>("#input").value];
    say(slot, "verdict busy", "Running");
    return show(slot, post(`${api}/run`, { ...code(), input }, ownRun.next()));
  });
  onClick("[data-load]", async ({ dataset: { load = "" } }) => {
    try {
      const earlier: ReturnType<typeof code> = await (await call(`/api/submissions/${load}`)).json();
      if (menu.value !== earlier.language) {
        menu.value = earlier.language;
        open();
      }
      editor.replace(earlier.source);
      follow(load, begin("Loading"));
    } catch (error) {
      report(element("#history"), error);
    }
  });
}
