import { describeProblem, locate, type Place, type Source, type TemplateProblem } from "../../layout/index.ts";

/** A mistake in a template, a stylesheet or an app's other files. Lines and columns count from 1. */
export interface Mistake {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
  /** All of the above on one line: `file:line:column: message`. */
  readonly text: string;
}

export const UNCLOSED_RULE = "this rule is never closed: a } is missing before the next one";

/** Mistakes that change how the rest of a file is read, and so may be the cause of others. */
const CAUSE = /cannot read|is never closed: a \} is missing|closes the <|a ; is missing|not valid JSON/;

/** Gives each mistake once, those that may cause others first. What follows only from a missing `}` is left out. */
export function firstCausesFirst(problems: readonly TemplateProblem[]): Mistake[] {
  const placed = problems.flatMap(({ at, ...problem }) => (at ? { ...problem, at } : []));
  const sheets = new Map(placed.map(({ at: { source } }) => [source.file, source]));
  const unclosed = new Map(
    [...sheets].map(([file, source]) => [file, /\.lss$/i.test(file) ? unclosedRuleIn(source) : undefined]),
  );
  const kept = placed.filter(({ message, at }) => {
    // A hole that could not be read goes on to read a name that is empty.
    if (message.startsWith("no  here")) return false;
    const cause = unclosed.get(at.source.file);
    return !cause || (at.offset < cause.offset && !message.includes("expected a closing brace"));
  });
  for (const at of unclosed.values()) {
    if (at) kept.push({ message: UNCLOSED_RULE, at });
  }
  // A frame and the check may both tell of one mistake, the one at more length than the other.
  const mistakes = kept
    .map(toMistake)
    .sort((a, b) => Number(a.text > b.text) - Number(a.text < b.text))
    .filter(({ text }, index, all) => !all[index + 1]?.text.startsWith(text));
  const rank = ({ message }: Mistake): number => (CAUSE.test(message) ? 0 : 1);
  return mistakes.sort(
    (a, b) =>
      rank(a) - rank(b) || Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line || a.column - b.column,
  );
}

function toMistake(problem: TemplateProblem & { readonly at: Place }): Mistake {
  const { file, line, column } = locate(problem.at);
  const text = describeProblem(problem);
  return { file, line, column, message: text.slice(`${file}:${line}:${column}: `.length), text };
}

/** What a rule's block starts with, and a hole never does: a property and a colon. */
const DECLARATION_START = /\s*[\w-]+\s*:/y;

/** The start of the first rule inside which another rule opens. The reader takes all the rest for its declarations. */
function unclosedRuleIn(source: Source): Place | undefined {
  const text = source.text.replace(/\/\*[\s\S]*?(\*\/|$)/g, (comment) => " ".repeat(comment.length));
  /** For each open brace, where its rule starts; nothing for an at-rule, which may hold rules. */
  const open: (number | undefined)[] = [];
  let start = 0;
  for (const { 0: mark, index } of text.matchAll(/[{};]/g)) {
    const rule = open.at(-1);
    if (mark === "}") open.pop();
    else if (mark === "{" && rule === undefined) {
      const indent = text.slice(start, index + 1).search(/\S/);
      open.push(text[start + indent] === "@" ? undefined : start + indent);
    } else if (mark === "{" && rule !== undefined) {
      DECLARATION_START.lastIndex = index + 1;
      if (DECLARATION_START.test(text)) return source.at(rule);
      open.push(rule);
    }
    start = index + 1;
  }
  return undefined;
}
