/** Starts the script of whichever page this is. */

import { catalogue } from "./catalogue.ts";
import { onClick, showLocalTimes } from "./dom.ts";
import { play } from "./play.ts";
import { problem, submission } from "./problem.ts";
import { workbench } from "./workbench.ts";

const pages: Record<string, () => unknown> = { catalogue, play, problem, submission, workbench };

showLocalTimes(document);
pages[document.body.dataset.page ?? ""]?.();

onClick("[data-copy]", async (button) => {
  await navigator.clipboard.writeText(`${button.nextElementSibling?.textContent}\n`);
  button.textContent = "Copied";
  setTimeout(() => button.replaceChildren("Copy"), 1500);
});

const listings = document.querySelectorAll<HTMLElement>('code[class^="language-"]');
if (listings.length > 0) listings.forEach((await import("#editor")).colour);
