import { SetupError } from "../../platform/setup-error.ts";
import { DIALECT_NAMES } from "../../protocol/dialect-table.ts";
import { splitLines } from "../../protocol/text.ts";
import { type CaseHeader, ORIGIN_NAMES } from "./case.ts";
import { clip } from "./clip.ts";

/** Thrown by a line's handler; `readCaseFile` puts the file and line in front. */
export class LineError extends Error {}

/** Takes the rest of a line, and the line's number. */
export type LineHandler = (text: string, line: number) => void;

export interface CaseSyntax {
  /** The handlers by the first word of a line. One space after that word belongs to it; any more belong to the text. */
  readonly marks: Readonly<Record<string, LineHandler>>;
  /** The handlers by the name in a `#@ name: value` line, which to ludic's own runner is a comment. */
  readonly notes: Readonly<Record<string, LineHandler>>;
}

/** Hands each line of a case to its handler, and gathers the header that both formats share. */
export function readCaseFile(text: string, file: string, syntax: CaseSyntax): CaseHeader {
  const lines = splitLines(text);
  const header: CaseHeader = {
    title: /^# +(.*)/.exec(lines[0] ?? "")?.[1] ?? "",
    sections: [],
    dialects: DIALECT_NAMES,
  };
  const marks = new Map(Object.entries(syntax.marks));
  const notes = new Map(Object.entries({ ...headerNotes(header), ...syntax.notes }));

  for (const [index, written] of lines.entries()) {
    const line = written.trimStart();
    try {
      if (line.startsWith("#@")) {
        const [name, value] = cutAt(line.slice(2), ":");
        handlerFor(notes, name.trim().toLowerCase(), "after #@")(value.trim(), index + 1);
      } else if (line !== "" && !line.startsWith("#")) {
        const [mark, rest] = cutAt(line, " ");
        handlerFor(marks, mark, "and a space to start the line")(rest, index + 1);
      }
    } catch (error) {
      throw error instanceof LineError ? new SetupError(`${file}:${index + 1}: ${error.message}`) : error;
    }
  }
  return header;
}

function headerNotes(header: CaseHeader): Record<string, LineHandler> {
  const items = (list: string): string[] => list.split(",").map((item) => item.trim());
  return {
    sections: (value) => header.sections.push(...items(value)),
    dialects: (value) => {
      header.dialects = value.split(/[\s,]+/).map((name) => oneOf(DIALECT_NAMES, name));
    },
    origin: (value) => {
      header.origin = oneOf(ORIGIN_NAMES, value);
    },
  };
}

function handlerFor(handlers: Map<string, LineHandler>, word: string, where: string): LineHandler {
  const handler = handlers.get(word);
  if (handler) return handler;
  throw new LineError(`found "${clip(word, 40)}"; expected one of ${quoted([...handlers.keys()])} ${where}`);
}

export function oneOf<Word extends string>(allowed: readonly Word[], written: string): Word {
  const word = allowed.find((candidate) => candidate === written.toLowerCase());
  if (word === undefined) throw new LineError(`found "${clip(written, 40)}"; expected one of ${quoted(allowed)}`);
  return word;
}

/** The text before and after the first `separator`; without one, all of it is before. */
export function cutAt(text: string, separator: string): [string, string] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, ""] : [text.slice(0, at), text.slice(at + separator.length)];
}

const quoted = (words: readonly string[]): string => words.map((word) => `"${word}"`).join(", ");
