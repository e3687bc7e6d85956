/** CodeMirror, behind the little that the pages need. It is a bundle of its own, loaded only where there is code. */

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { cppLanguage } from "@codemirror/lang-cpp";
import { pythonLanguage } from "@codemirror/lang-python";
import { rustLanguage } from "@codemirror/lang-rust";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import { gameLanguage } from "./game.ts";

const languages = { cpp: cppLanguage, python: pythonLanguage, rust: rustLanguage, game: gameLanguage };
export type Language = keyof typeof languages;

/** A place in the text, and what is wrong there. */
export interface Fault {
  from: number;
  to: number;
  message: string;
}

interface Settings {
  label: string;
  onChange: (text: string) => void;
  keys: Record<string, () => unknown>;
}

/** The style sheet colours these classes. */
const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.processingInstruction], class: "token-keyword" },
  { tag: [tags.number, tags.bool, tags.null], class: "token-number" },
  { tag: [tags.string, tags.character], class: "token-string" },
  { tag: [tags.typeName, tags.standard(tags.name)], class: "token-type" },
  { tag: tags.comment, class: "token-comment" },
]);

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;

  constructor(parent: HTMLElement, { label, onChange, keys }: Settings) {
    const shortcuts = Object.entries(keys).map(([key, action]) => ({
      key,
      run: () => {
        action();
        return true;
      },
    }));
    this.#extensions = [
      keymap.of([...shortcuts, ...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap]),
      keymap.of([indentWithTab]),
      [lineNumbers(), highlightSpecialChars(), highlightActiveLine(), syntaxHighlighting(highlighter)],
      [history(), indentOnInput(), indentUnit.of("    "), bracketMatching(), closeBrackets()],
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of((update) => update.docChanged && onChange(update.state.doc.toString())),
    ];
    this.#view = new EditorView({ parent });
  }

  /** Starts on another text, with a fresh history. */
  open(language: Language, doc: string): void {
    const wrapping = language === "game" ? EditorView.lineWrapping : [];
    this.#view.setState(EditorState.create({ doc, extensions: [this.#extensions, languages[language], wrapping] }));
  }

  /** Replaces the text, as one step that Undo takes back. */
  replace(insert: string): void {
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    this.#view.dispatch({ changes, annotations: isolateHistory.of("full") });
    this.#view.focus();
  }

  /** Underlines a fault, or nothing. */
  mark(fault: Fault | null): void {
    const { state } = this.#view;
    const within = (place: number) => Math.min(place, state.doc.length);
    const marks = fault
      ? [{ ...fault, from: within(fault.from), to: within(fault.to), severity: "error" as const }]
      : [];
    this.#view.dispatch(setDiagnostics(state, marks));
  }
}

/** Colours a `<code class="language-…">` element in place. */
export function colour(code: HTMLElement): void {
  const name = code.className.replace("language-", "");
  if (!Object.hasOwn(languages, name)) return;
  const [text, coloured] = [code.textContent, document.createDocumentFragment()];
  const put = (textContent: string, className: string) =>
    coloured.append(
      className ? Object.assign(document.createElement("span"), { className, textContent }) : textContent,
    );
  highlightCode(text, languages[name as Language].parser.parse(text), highlighter, put, () => coloured.append("\n"));
  code.replaceChildren(coloured);
}
