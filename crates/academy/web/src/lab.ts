/** A game and its table. The server's child process answers each question; aborting the request kills it. */

import type { Fault } from "#editor";
import { debounced, element, fill, Latest, onClick, post, report, say } from "./dom.ts";

type Fields = Record<string, string>;

export interface Reply {
  html: string;
  failed: boolean;
  fault: Fault | null;
}

function fieldsOf(selector: string): Fields {
  const form = document.querySelector<HTMLFormElement>(selector);
  return form ? (Object.fromEntries(new FormData(form)) as Fields) : {};
}

export class Lab {
  rules = "";
  /** Hears of each change to the start. */
  onStart: (values: Fields) => void = () => {};
  /** Hears whether any question is waiting for its answer. */
  onBusy: (busy: boolean) => void = () => {};
  #moves: string[] = [];
  /** Only what the user chose: the server picks the rest anew for new rules. */
  #view: Fields = {};
  readonly #channels = new Map<string, Latest>();
  #waiting = 0;

  constructor() {
    const [start, table, play] = [element("#start"), element("#table"), element("#play")];
    start.addEventListener(
      "input",
      debounced(250, () => this.#startAgain()),
    );
    start.addEventListener("submit", (event) => event.preventDefault());

    play.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#turn({ typed: fieldsOf("#typed").move });
    });
    onClick("[data-move]", ({ dataset }) => this.#turn({ typed: dataset.move }));
    onClick("[data-hint]", () => this.#turn({ hint: true }));
    onClick("[data-keep]", ({ dataset }) => {
      this.#moves.length = Number(dataset.keep);
      return this.#turn({});
    });

    table.addEventListener("change", ({ target }) => {
      const { name, value } = target as HTMLSelectElement;
      this.#view[name] = value;
      void this.#table();
    });
    table.addEventListener("keydown", (event) => this.#walk(event));
    onClick("[data-cell]", (cell) => this.#inspect(cell));
    onClick("[data-start]", async ({ dataset }) => {
      for (const field of start.querySelectorAll<HTMLInputElement>("[name]")) {
        field.value = (JSON.parse(dataset.start ?? "{}") as Fields)[field.name] ?? "";
      }
      await this.#startAgain();
      element("#play").scrollIntoView({ block: "nearest" });
      play.querySelector<HTMLElement>(".standing")?.focus();
    });
  }

  /** Asks a question in place of the channel's last one. */
  async request(channel: string, ask: unknown, values = fieldsOf("#start")): Promise<Reply> {
    const latest = this.#channels.get(channel) ?? new Latest();
    this.#channels.set(channel, latest);
    this.onBusy(++this.#waiting > 0);
    try {
      return await (
        await post("/api/lab", { rules: this.rules, values, moves: this.#moves, ask }, latest.next())
      ).json();
    } finally {
      this.onBusy(--this.#waiting > 0);
    }
  }

  /** Asks a question, and shows the answer in the element with that id. It says whether one came. */
  async show(id: string, ask: unknown): Promise<boolean> {
    const slot = element(`#${id}`);
    slot.ariaBusy = "true";
    try {
      fill(slot, (await this.request(id, ask)).html);
      return true;
    } catch (error) {
      report(slot, error);
      return false;
    }
  }

  /** Cancels every question. */
  cancel(): void {
    for (const latest of this.#channels.values()) latest.next();
  }

  /** Cancels every question, and says so where its answer would have stood. */
  stop(): void {
    this.cancel();
    for (const slot of document.querySelectorAll<HTMLElement>("[aria-busy]")) say(slot, "muted", "Stopped.");
  }

  /** Begins a new game, and draws the table around its start. */
  async restart(): Promise<void> {
    this.#moves = [];
    await Promise.all([this.#turn({}, false), this.#table()]);
  }

  #startAgain(): Promise<void> {
    this.onStart(fieldsOf("#start"));
    return this.restart();
  }

  async #turn(turn: { typed?: string | undefined; hint?: boolean }, redraw = true): Promise<void> {
    const slot = element("#play");
    const hadFocus = slot.contains(document.activeElement);
    const second = element<HTMLSelectElement>("#seat").value === "second";
    const before = this.#moves.length;
    if (!(await this.show("play", { play: { ...turn, second } }))) return;
    this.#moves = JSON.parse(document.getElementById("game")?.dataset.moves ?? "[]");
    if (hadFocus && !slot.contains(document.activeElement)) slot.querySelector<HTMLElement>(".standing")?.focus();
    if ((redraw && !turn.hint) || this.#moves.length !== before) await this.#table();
  }

  async #table(): Promise<void> {
    this.#channels.get("cell")?.next();
    say(element("#cell"), "small muted", "Choose a cell to see who wins there, and how.");
    await this.show("table", { table: this.#view });
  }

  #inspect(cell: HTMLElement): Promise<boolean> {
    document.querySelector("#grid .chosen")?.classList.remove("chosen");
    cell.classList.add("chosen");
    return this.show("cell", { cell: [this.#view, Number(cell.dataset.cell)] });
  }

  #walk(event: KeyboardEvent): void {
    const grid = event.target as HTMLElement;
    const size = Number(grid.dataset.size);
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size, Enter: 0 }[event.key];
    if (grid.id !== "grid" || step === undefined) return;
    event.preventDefault();
    const from = grid.querySelector<HTMLElement>(".chosen") ?? grid.querySelector<HTMLElement>(".here");
    const cell = grid.querySelector<HTMLElement>(`[data-cell="${from ? Number(from.dataset.cell) + step : 0}"]`);
    if (cell) void this.#inspect(cell);
  }
}
