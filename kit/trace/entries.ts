// The recorder and the inspector's page both read journal entries with these.

import type { EntryFields, JournalEntry } from "./format.ts";

const MISTAKE_TYPES = new Set([
  "click-lost",
  "text-lost",
  "signal-lost",
  "cmd-failed",
  "lint",
  "problem",
  "failure",
  "request-dropped",
]);

/** Whether an entry is an error, a finding, or input that was lost. */
export function isMistake({ type, status, lines, kind }: EntryFields): boolean {
  if (type !== "answer") return MISTAKE_TYPES.has(type) || kind === "err";
  return status === "ERROR" || (Array.isArray(lines) && /^fail\b/.test(lines.at(-1)));
}

/** How much `shorten` keeps of a list and of a text. */
const BRIEF_ITEMS = 100;
const BRIEF_CHARACTERS = 2000;

/** Cuts an entry's long texts and lists short. A list keeps its last item, as that is where a reply says how it went. */
export function shorten(entry: JournalEntry): JournalEntry {
  let cut = false;
  const short = JSON.stringify(entry, (_key, value: unknown) => {
    const isLongText = typeof value === "string" && value.length > BRIEF_CHARACTERS;
    const isLongList = Array.isArray(value) && value.length > BRIEF_ITEMS;
    cut ||= isLongText || isLongList;
    if (isLongText) return `${value.slice(0, BRIEF_CHARACTERS)}…`;
    return isLongList
      ? [...value.slice(0, BRIEF_ITEMS - 2), `… ${value.length - BRIEF_ITEMS + 1} more`, value.at(-1)]
      : value;
  });
  return cut ? { ...JSON.parse(short), cut } : entry;
}
