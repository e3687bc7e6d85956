/** A problem's game. */

import { element } from "./dom.ts";
import { Lab } from "./lab.ts";

export function play(): Promise<void> {
  const lab = new Lab();
  lab.rules = element("#lab").dataset.rules ?? "";
  lab.onStart = (values) => history.replaceState(null, "", `?${new URLSearchParams(values)}`);
  return lab.restart();
}
