import { useRef } from "preact/hooks";
import type { JournalEntry, JournalPage } from "../../api.ts";
import { get } from "../requests.ts";
import { useLatest } from "../use-latest.ts";

/** How many of the latest entries the page holds. */
const MAX_ENTRIES = 5000;
const REST = 4;

const NONE: readonly JournalEntry[] = [];

export function useJournal(lastSeq: number): readonly JournalEntry[] {
  const held = useRef({ entries: NONE, next: 0 }).current;

  async function catchUp(): Promise<readonly JournalEntry[]> {
    const since = Math.max(held.next, lastSeq - MAX_ENTRIES);
    const { entries, next } = await get<JournalPage>("journal", { since, brief: "true" });
    held.next = next;
    held.entries = [...held.entries, ...entries].slice(-MAX_ENTRIES);
    return held.entries;
  }

  return useLatest(lastSeq > 0 ? String(lastSeq) : undefined, catchUp, REST) ?? held.entries;
}
