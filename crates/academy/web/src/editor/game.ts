/** Colours for the rules language. Its keywords are contextual, so this goes by where a word stands. */

import { StreamLanguage } from "@codemirror/language";

const words = (list: string): Set<string> => new Set(list.split(" "));

/** These open a declaration or a statement. */
const OPENERS = words(
  "game players given position require assume def win lose draw stuck move start claim let gain again split",
);
/** These follow the first word of a declaration. */
const SECONDS = words("move wins draws scores split losing grundy score");
const KEYWORDS = words("if else for in and or not iff forever after");
const TYPES = words("int nat bool string");

export const gameLanguage = StreamLanguage.define<{ words: number }>({
  name: "game",
  languageData: { commentTokens: { line: "#" } },
  startState: () => ({ words: 0 }),
  token(stream, state) {
    if (stream.sol()) state.words = 0;
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^"(?:[^"\\]|\\.)*"?|^'(?:[^'\\]|\\.)*'?/)) return "string";
    if (stream.match(/^\d\w*|^(?:true|false)\b/)) return "number";
    if (!stream.match(/^[\p{L}_][\p{L}\d_]*/u)) {
      state.words = /[:;]/.test(stream.next() ?? "") ? 0 : 2;
      return null;
    }
    const [word, place] = [stream.current(), state.words++];
    if (TYPES.has(word)) return "typeName";
    if (KEYWORDS.has(word)) return "keyword";
    const isAssigned = stream.match(/^\s*[-+*/%|&^]?=(?!=)/, false);
    return !isAssigned && [OPENERS, SECONDS][place]?.has(word) ? "keyword" : null;
  },
});
