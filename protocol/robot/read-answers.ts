import type { WireAnswer } from "./write-answers.ts";

/** One block of a `robot_out.txt`. */
export interface IncomingAnswer {
  readonly id: string;
  readonly ok: boolean;
  /** The `MSG` of an error, else `""`. */
  readonly message: string;
  /** The body, as written. */
  readonly lines: readonly string[];
}

/** An answer that was read, in the form in which it can be written again. */
export function toWireAnswer({ id, ok, lines, message }: IncomingAnswer): WireAnswer {
  return ok ? { id, status: "OK", body: lines } : { id, status: "ERROR", message };
}

/** An answer that is not written as the protocol says. */
export class MalformedAnswer extends Error {
  override readonly name = "MalformedAnswer";
}

/** Whether a text ends where an answer does. A file that is still being written mostly does not. */
export function endsWithWholeAnswer(text: string): boolean {
  return text.endsWith("\n===\n") || text.endsWith("\n===\r\n");
}

const ID_LINE = /^ID: ?(.*)$/s;
const STATUS_LINE = /^STATUS: (OK|ERROR)$/;

/** Reads an answer file, with or without a BOM, with LF or CRLF. */
export function readAnswers(text: string): IncomingAnswer[] {
  const lines = text.replace(/^\uFEFF/, "").split(/\r?\n/);
  while (lines.at(-1) === "") lines.pop();
  const answers: IncomingAnswer[] = [];
  let start = 0;
  for (let at = 0; at < lines.length; at++) {
    // Nothing is escaped, so a caption of several lines may hold a `===` that ends nothing.
    if (lines[at] !== "===" || (at + 1 < lines.length && !lines[at + 1]?.startsWith("ID:"))) continue;
    answers.push(readBlock(lines.slice(start, at)));
    start = at + 1;
  }
  if (start < lines.length)
    throw new MalformedAnswer(`the answer that starts with "${lines[start]}" has no closing ===`);
  return answers;
}

function readBlock([first = "", second = "", ...lines]: string[]): IncomingAnswer {
  const id = ID_LINE.exec(first)?.[1];
  const status = STATUS_LINE.exec(second)?.[1];
  if (id === undefined || status === undefined) {
    throw new MalformedAnswer(`an answer should start with ID and STATUS lines, not "${first}" and "${second}"`);
  }
  if (status === "OK") return { id, ok: true, message: "", lines };
  return { id, ok: false, message: lines.join("\n").replace(/^MSG: ?/, ""), lines: [] };
}

/** A `key: value` line of a body, with the lines indented under it. */
export interface Field {
  readonly key: string;
  value: string;
  readonly children: Field[];
}

const FIELD_LINE = /^( *)([^\s:]+):(?: (.*))?$/s;

/** Free text may run over several lines that look like fields. It lasts until the field that always follows it. */
const FIELD_AFTER_TEXT = new Map([
  ["caption", "hint"],
  ["hint", "styleInfo"],
  ["styleInfo", "color"],
]);

/** A body as a tree of fields, in order. Keys may repeat; lines that are no field are left out. */
export function readFields(lines: readonly string[]): Field[] {
  const top: Field[] = [];
  const open: { readonly indent: number; readonly field: Field }[] = [];
  const describesElement = lines.some((line) => line.startsWith("styleInfo:"));
  for (let at = 0; at < lines.length; at++) {
    const [, indent = "", key, value = ""] = FIELD_LINE.exec(lines[at] ?? "") ?? [];
    if (key === undefined) continue;
    const field: Field = { key, value, children: [] };
    const following = describesElement ? FIELD_AFTER_TEXT.get(key) : undefined;
    const end = following === undefined ? at : lastLineBefore(`${indent}${following}:`, lines, at);
    while (at < end) field.value += `\n${lines[++at]}`;

    while ((open.at(-1)?.indent ?? -1) >= indent.length) open.pop();
    (open.at(-1)?.field.children ?? top).push(field);
    open.push({ indent: indent.length, field });
  }
  return top;
}

function lastLineBefore(prefix: string, lines: readonly string[], from: number): number {
  for (let at = from + 1; at < lines.length; at++) if (lines[at]?.startsWith(prefix)) return at - 1;
  return from;
}
