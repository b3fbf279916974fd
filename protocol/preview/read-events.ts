import { type LineReaders, readAllKnown } from "./read-words.ts";

/** Something that happened while a request ran. `component` is the class that it happened in. */
export type PreviewEvent =
  | { kind: "err"; file: string; line: number; column: number; message: string }
  | { kind: "call"; component: string; name: string; args: unknown[] }
  | { kind: "set"; component: string; name: string; value: unknown }
  | { kind: "emit"; name: string }
  | { kind: "sound"; name: string }
  | { kind: "miss"; component: string; name: string };

const EVENT_LINES: LineReaders<PreviewEvent> = {
  err: (words) => ({
    kind: "err",
    file: words.text(),
    line: words.number(),
    column: words.number(),
    message: words.text(),
  }),
  call: (words) => ({ kind: "call", component: words.text(), name: words.text(), args: [words.json()].flat() }),
  set: (words) => ({ kind: "set", component: words.text(), name: words.text(), value: words.json() }),
  emit: (words) => ({ kind: "emit", name: words.text() }),
  sound: (words) => ({ kind: "sound", name: words.text() }),
  miss: (words) => ({ kind: "miss", component: words.text(), name: words.text() }),
};

export function isEventKind(word: string): boolean {
  return Object.hasOwn(EVENT_LINES, word);
}

/** The events among a reply's lines. */
export function readEvents(lines: readonly string[]): PreviewEvent[] {
  return readAllKnown(EVENT_LINES, lines);
}
