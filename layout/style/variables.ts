import { checkTextLength } from "../limits.ts";
import { tidy } from "../value/strings.ts";

/** The custom properties of one element, and of the nearest ancestor that has any. */
export interface Variables {
  readonly own: ReadonlyMap<string, string> | undefined;
  readonly outer: Variables | undefined;
}

const OPENING = "var(";

/** Replaces each `var()` once: one inside a stored value or a fallback stays as text. */
export function replaceVariables(text: string, variables: Variables, complain: (message: string) => void): string {
  let result = "";
  let done = 0;
  for (let start = text.indexOf(OPENING); start >= 0; start = text.indexOf(OPENING, done)) {
    const end = closingBracket(text, start + OPENING.length);
    const inside = text.slice(start + OPENING.length, end);
    const comma = inside.indexOf(",");
    const name = tidy(comma < 0 ? inside : inside.slice(0, comma));
    const value = lookUp(name, variables) ?? (comma < 0 ? undefined : tidy(inside.slice(comma + 1)));
    if (value === undefined) complain(`var(${name}): no element here or above sets it`);
    result += text.slice(done, start) + (value ?? "");
    checkTextLength(result.length);
    done = end + 1;
  }
  return tidy(result + text.slice(done));
}

export function lookUp(name: string, variables: Variables | undefined): string | undefined {
  for (let level: Variables | undefined = variables; level; level = level.outer) {
    const value = level.own?.get(name);
    if (value !== undefined) return value;
  }
  return undefined;
}

function closingBracket(text: string, from: number): number {
  let depth = 1;
  for (let at = from; at < text.length; at++) {
    if (text[at] === "(") depth++;
    else if (text[at] === ")" && --depth === 0) return at;
  }
  return text.length;
}
