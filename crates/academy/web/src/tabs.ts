/** Tabs that work by mouse and by the arrow keys. */

import { element, onClick } from "./dom.ts";

const all = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>("[role=tab]")];

export function showTab(panel: string): void {
  for (const tab of all()) {
    const controls = tab.getAttribute("aria-controls");
    tab.ariaSelected = String(controls === panel);
    tab.tabIndex = controls === panel ? 0 : -1;
    element(`#${controls}`).hidden = controls !== panel;
  }
}

export function startTabs(): void {
  onClick("[role=tab]", (tab) => showTab(tab.getAttribute("aria-controls") ?? ""));
  element("[role=tablist]").addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const next = all().at((all().indexOf(event.target as HTMLElement) + step) % all().length);
    next?.focus();
    next?.click();
  });
}
