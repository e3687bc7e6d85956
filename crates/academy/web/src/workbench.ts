/** The workbench: each pause in typing cancels the old questions and asks new ones. */

import { debounced, element, fill, onClick, report } from "./dom.ts";
import { Draft } from "./draft.ts";
import { Lab } from "./lab.ts";

export async function workbench(): Promise<void> {
  const [root, fault, findings] = [element("#lab"), element("#fault"), element("#findings")];
  const [draft, lab] = [new Draft(root), new Lab()];
  let values: Record<string, string> = JSON.parse(root.dataset.values ?? "{}");

  async function refresh(): Promise<void> {
    lab.cancel();
    lab.rules = draft.text;
    try {
      const reply = await lab.request("fields", "fields", values);
      if (lab.rules !== draft.text) return;
      editor.mark(reply.fault);
      fill(fault, reply.failed ? reply.html : "");
      findings.inert = reply.failed;
      if (reply.failed) return lab.stop();
      fill(element("#fields"), reply.html);
      await Promise.all([lab.restart(), lab.show("law", "law")]);
    } catch (error) {
      report(fault, error);
    }
  }

  const refreshSoon = debounced(300, refresh);
  const { Editor } = await import("#editor");
  const editor = new Editor(element("#editor"), {
    label: "Rules",
    keys: { "Mod-Enter": refresh },
    onChange: (text) => {
      refreshSoon();
      draft.keep(text);
    },
  });
  editor.open("game", draft.text);

  lab.onStart = (typed) => {
    values = typed;
    void lab.show("law", "law");
  };
  lab.onBusy = (busy) => {
    element<HTMLButtonElement>("#stop").disabled = !busy;
  };
  onClick("#stop", () => lab.stop());
  onClick("#reset", () => editor.replace(draft.starter));
  await refresh();
}
