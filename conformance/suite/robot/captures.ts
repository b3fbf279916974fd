import { LineError } from "../case-file.ts";

/** The values a case has taken from answers so far, by name. */
export type Captures = Map<string, string>;

const NAME = /^[A-Za-z_]\w*$/;
const INTEGER = /^\d+$/;

export const isName = (text: string): boolean => NAME.test(text);

/**
 * Compiles a captured name, or a sum of names and whole numbers (`width / 2 + 1`). `*` and `/` bind tighter than `+`
 * and `-`, and `/` rounds down. `declared` has the names that earlier lines capture.
 */
export function compileValue(source: string, declared: ReadonlySet<string>): (captures: Captures) => string {
  const tokens = source.split(/([-+*/])/).map((token) => token.trim());
  for (const [index, token] of tokens.entries()) {
    if (index % 2 === 1 || INTEGER.test(token) || declared.has(token)) continue;
    throw new LineError(
      isName(token)
        ? `nothing above captures "${token}"; capture it with {${token}:int} or another type`
        : `cannot read "${source}"; expected names and whole numbers joined by + - * /`,
    );
  }
  const operand = (token: string | undefined, captures: Captures): string => captures.get(token ?? "") ?? token ?? "";
  if (tokens.length === 1) return (captures) => operand(tokens[0], captures);

  return (captures) => {
    let sum = 0;
    let term = Number(operand(tokens[0], captures));
    for (let at = 1; at < tokens.length; at += 2) {
      const next = Number(operand(tokens[at + 1], captures));
      if (tokens[at] === "*") term *= next;
      else if (tokens[at] === "/") term = Math.floor(term / next);
      else [sum, term] = [sum + term, tokens[at] === "-" ? -next : next];
    }
    return String(sum + term);
  };
}

const COMPARISONS: Readonly<Record<string, (left: number, right: number) => boolean>> = {
  "<=": (left, right) => left <= right,
  ">=": (left, right) => left >= right,
  "=": (left, right) => left === right,
  "<": (left, right) => left < right,
  ">": (left, right) => left > right,
};

/** Compiles `later >= first + 3`. The result says what the two sides were, if the comparison does not hold. */
export function compileComparison(source: string, declared: ReadonlySet<string>) {
  const [leftSource = "", sign = "", rightSource = "", ...more] = source.split(/(<=|>=|=|<|>)/);
  const holds = COMPARISONS[sign];
  if (!holds || more.length > 0) throw new LineError("expected two values with one of = < > <= >= between them");
  const [left, right] = [compileValue(leftSource, declared), compileValue(rightSource, declared)];
  return (captures: Captures): string | undefined =>
    holds(Number(left(captures)), Number(right(captures))) ? undefined : `${left(captures)} and ${right(captures)}`;
}
