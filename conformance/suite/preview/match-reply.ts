import { splitWords } from "../../../protocol/preview/words.ts";
import { isEvent, isKnown, kindOf } from "./line-forms.ts";
import type { Expectation } from "./transcript.ts";

interface Unmet {
  readonly line: number;
  readonly expected: string;
}

/** The first expectation that a reply (its terminal line included) does not meet. */
export function firstUnmet(expectations: readonly Expectation[], reply: readonly string[]): Unmet | undefined {
  let from = 0;
  const findsLine = (what: string, test: (line: string) => boolean): string | undefined => {
    for (let at = from; at < reply.length; at++) {
      if (!test(reply[at] ?? "")) continue;
      from = at;
      return undefined;
    }
    return reply.some(test) ? `after line ${from + 1} of the reply, ${what}` : what;
  };
  const listed = expectations.filter(({ kind }) => kind === "equals" || kind === "like");

  const checks: Record<Expectation["kind"], (text: string) => string | undefined> = {
    contains: (text) => findsLine(`a line containing: ${text}`, (line) => contains(line, text)),
    equals: (text) => findsLine(`the line: ${text}`, (line) => line === text),
    like: (text) => findsLine(`a line like: ${text}`, (line) => isLike(text, line)),
    lacks: (text) => (reply.some((line) => contains(line, text)) ? `no line containing: ${text}` : undefined),
    terminal: (text) => (reply.at(-1) === text ? undefined : `the terminal line: ${text}`),
    "nothing else": () => firstDifference(listed, reply.slice(0, -1)),
    "no other events": () =>
      firstDifference(
        listed.filter(({ text }) => isEvent(text)),
        reply.filter(isEvent),
      ),
  };

  for (const { kind, text, line } of expectations) {
    const expected = checks[kind](text);
    if (expected !== undefined) return { line, expected };
  }
  return undefined;
}

/** Whether a line has a pattern's words. `*` is any one word, and spaces between the items of a JSON value do not count. */
function isLike(pattern: string, line: string): boolean {
  const compact = (word = ""): string => word.replace(/("(?:[^"\\]|\\.)*"?)|\s+/g, "$1");
  const [wanted, words] = [splitWords(pattern), splitWords(line)];
  return (
    wanted.length === words.length && wanted.every((word, at) => word === "*" || compact(word) === compact(words[at]))
  );
}

/** Kinds of line that neither the protocol nor the case knows are passed over, as a studio would. */
function firstDifference(listed: readonly Expectation[], reply: readonly string[]): string | undefined {
  const listedKinds = new Set(listed.map(({ text }) => kindOf(text)));
  const got = reply.filter((line) => isKnown(line) || listedKinds.has(kindOf(line)));
  const extra = got.find((line, index) => {
    const wanted = listed[index];
    return wanted?.kind === "like" ? !isLike(wanted.text, line) : line !== wanted?.text;
  });
  if (extra !== undefined) return `only the lines listed, and not here: ${extra}`;
  return got.length < listed.length ? `one more line: ${listed[got.length]?.text}` : undefined;
}

/** A space at the end of the text marks the end of a word, or is a slip that nobody can see. Either fits a line's end. */
function contains(line: string, text: string): boolean {
  return line.includes(text) || line.endsWith(text.trimEnd());
}
