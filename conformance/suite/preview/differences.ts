import { groupBy } from "../../../protocol/maps.ts";
import { splitWords } from "../../../protocol/preview/words.ts";
import { kindOf, partsOf } from "./line-forms.ts";

/** One way in which two replies differ. */
export interface ReplyDifference {
  /** Worded so that differences which probably have one cause share it. */
  readonly cause: string;
  /** What only the first host wrote comes after `- `, and what only the second wrote after `+ `. */
  readonly lines: readonly string[];
}

/** Two reals that are no further apart than this differ in how they were rounded. */
const ROUNDING = 0.0015;
const GEOMETRY = /^([xywh]|[xy]\d)$/;

export const signed = (first: readonly string[], second: readonly string[]): string[] => [
  ...first.map((line) => `- ${line}`),
  ...second.map((line) => `+ ${line}`),
];

/** Lines that both replies have are set aside, and the rest are paired by their kind, in order. */
export function differencesOf(request: string, first: string[], second: string[]): ReplyDifference[] {
  if (first.join("\n") === second.join("\n")) return [];
  const [refused, alsoRefused] = [first, second].map((reply) => kindOf(reply.at(-1) ?? "") === "fail");
  if (refused !== alsoRefused) {
    const cause = `only the ${refused ? "first" : "second"} host refuses "${splitWords(request, 1)[0] ?? ""}"`;
    return [{ cause, lines: signed(first, second) }];
  }
  const [onlyFirst, onlySecond] = [byKind(without(first, second)), byKind(without(second, first))];
  const kinds = new Set([...onlyFirst.keys(), ...onlySecond.keys()]);
  if (kinds.size === 0) {
    const from = first.findIndex((line, at) => line !== second[at]);
    return [{ cause: "the order of lines", lines: signed(first.slice(from, -1), second.slice(from, -1)) }];
  }
  return [...kinds].flatMap((kind) => {
    const [ones, others] = [onlyFirst.get(kind) ?? [], onlySecond.get(kind) ?? []];
    // With a line more on one side, nothing says which lines belong together.
    if (ones.length !== others.length) {
      const cause = `the ${ones.length > others.length ? "first" : "second"} host writes more "${kind}" lines`;
      return [{ cause, lines: signed(ones, others) }];
    }
    return ones.flatMap((one, at) => {
      const other = others[at] ?? "";
      return causesOf(kind, one, other).map((cause) => ({ cause, lines: signed([one], [other]) }));
    });
  });
}

/** `lines`, less one copy for each copy in `others`. */
function without(lines: readonly string[], others: readonly string[]): string[] {
  const copies = new Map<string, number>();
  for (const line of others) copies.set(line, (copies.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const left = copies.get(line) ?? 0;
    copies.set(line, left - 1);
    return left <= 0;
  });
}

function byKind(lines: readonly string[]): Map<string, string[]> {
  return groupBy(lines, (line) => /^style \S+/.exec(line)?.[0] ?? kindOf(line));
}

/** A cause for each part in which two lines of one kind differ. */
function causesOf(kind: string, one: string, other: string): string[] {
  const parts = partsOf(kind);
  const [words = [], otherWords = []] = [one, other].map((line) => splitWords(line.slice(kind.length)));
  const causes = words.flatMap((word, at) => {
    const [part, otherWord = ""] = [parts[at], otherWords[at]];
    if (word === otherWord) return [];
    if (Math.abs(Number(word) - Number(otherWord)) <= ROUNDING) return "the last digit of a number";
    if (/^#[0-9a-f]{6}$/i.test(word)) return `the colour ${word} for ${otherWord}`;
    if (part === undefined) return `the "${kind}" line`;
    if (GEOMETRY.test(part)) return "a position or a size";
    return part === "key" ? "an element's key" : `the <${part}> of "${kind}" lines`;
  });
  return causes.length > 0 ? [...new Set(causes)] : [`the "${kind}" line`];
}
