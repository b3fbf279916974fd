export type WireAnswer =
  | { readonly id: string; readonly status: "OK"; readonly body: readonly string[] }
  | { readonly id: string; readonly status: "ERROR"; readonly message: string };

/** What one answer file may hold. It is far below the longest possible string, and far above any real batch. */
export const MAX_ANSWER_CHARACTERS = 128 * 1024 * 1024;
export const ANSWERS_TOO_LONG = "the batch's answers are over the limit of 128 MB";

export type Fields = Readonly<Record<string, string | number | boolean | undefined>>;

/** The protocol has no escapes, so a line break in a value would be read as another field, or as the block's end. */
export function oneLine(text: string): string {
  return text.replace(/\r\n?|\n/g, " ");
}

/** A `key: value` line for each field that has a value. */
export function fieldLines(fields: Fields, indent = ""): string[] {
  const lines: string[] = [];
  for (const key in fields) {
    const value = fields[key];
    if (value !== undefined) lines.push(`${indent}${key}: ${typeof value === "string" ? oneLine(value) : value}`);
  }
  return lines;
}

/** One item of a list: a heading, then its fields indented. */
export function itemLines(heading: string, name: string | number, fields: Fields): string[] {
  return [...fieldLines({ [heading]: name }), ...fieldLines(fields, "  ")];
}

export function writeAnswer(answer: WireAnswer, newline: string): string {
  const rest = answer.status === "OK" ? answer.body : [`MSG: ${oneLine(answer.message)}`];
  return [`ID: ${answer.id}`, `STATUS: ${answer.status}`].concat(rest, "===", "").join(newline);
}
