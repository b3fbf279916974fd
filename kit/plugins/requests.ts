import { isTerminalLine } from "../../protocol/preview/read-reply.ts";
import { splitWords, textOfWord } from "../../protocol/preview/words.ts";
import { failLine } from "../../protocol/preview/write-words.ts";
import { type Call, type Reply, withText } from "../chain/chain.ts";
import { linesOf, nameOf } from "../chain/preview-calls.ts";
import type { PreviewReply, PreviewRequest } from "./api.ts";
import { expected, fieldsOf, listOfLines } from "./checks.ts";
import type { Translation } from "./handler.ts";

export function wordsAfterName(line: string): string[] {
  return splitWords(line).slice(1).map(textOfWord);
}

const lineOf = ({ text }: Call): string => text.replace(/\r$/, "");

/** The reply behind each list of lines that a plug-in was shown. Passed on unchanged, it keeps its very bytes. */
const shownReplies = new WeakMap<object, Reply>();

function showRequest(call: Call): PreviewRequest {
  const line = lineOf(call);
  let words: readonly string[] | undefined;
  return Object.freeze({
    name: nameOf(call),
    line,
    // A model may be megabytes long, and most handlers never look at it.
    get words() {
      words ??= Object.freeze(wordsAfterName(line));
      return words;
    },
  });
}

/** `{ ...request, words }` would otherwise send the old line in silence. */
function refuseOtherChanges(given: Record<string, unknown>, handled: Call): void {
  const { name, words } = showRequest(handled);
  if ((given.name ?? name) === name && String(given.words ?? words) === String(words)) return;
  throw new TypeError("next sends a request's line, not its name and words; give it the new line");
}

/** How ui-preview looks to a plug-in. */
export const PREVIEW_TRANSLATION: Translation<Call, Reply> = {
  showRequest,

  showAnswer(reply): PreviewReply {
    const lines = linesOf(reply);
    const terminal = lines.pop() ?? "";
    shownReplies.set(lines, reply);
    return { lines, terminal };
  },

  takeRequest(given, handled) {
    const request = typeof given === "string" ? { line: given } : fieldsOf(given, "next takes a request or a line");
    const { line } = request;
    if (typeof line !== "string" || line.includes("\n")) return expected("next takes one line", line ?? given);
    if (line !== lineOf(handled)) return withText(handled, line);
    if (!Object.isFrozen(request)) refuseOtherChanges(request, handled);
    return handled;
  },

  takeAnswer(given) {
    const { lines = [], terminal } = fieldsOf(given, "a handler must return { lines, terminal }");
    const shown = shownReplies.get(lines as object);
    if (shown?.text === (Array.isArray(lines) && `${[...lines, terminal].join("\n")}\n`)) return shown;
    const all = listOfLines(lines, "a reply's lines");
    const early = all.find(isTerminalLine);
    if (early !== undefined) throw new TypeError(`only the terminal line may start with ok or fail: ${early}`);
    if (typeof terminal !== "string" || !isTerminalLine(terminal) || !/^(ok( .*)?|fail ".*")$/.test(terminal)) {
      return expected(`a reply's terminal must be ok or fail "why"`, terminal);
    }
    return { text: `${[...all, terminal].join("\n")}\n` };
  },

  refusal: (message) => ({ text: failLine(message) }),
};
