import { gunzipSync, gzipSync } from "node:zlib";
import { isMistake } from "./entries.ts";
import type { Chapter, EntryFields, Gap, RecordedEntry, Snapshot, Trace } from "./format.ts";

export interface StoreLimits {
  /** The page reads every entry when it opens, so these two bound the time that takes. */
  readonly entries: number;
  readonly entryCharacters: number;
  /** The compressed chapters and the picture files together. */
  readonly bytes: number;
  /** A chapter is closed at this length, or later if its first snapshot is large. */
  readonly chapterCharacters: number;
}

const MB = 1024 * 1024;

export const STORE_LIMITS: StoreLimits = {
  entries: 250_000,
  entryCharacters: 64 * MB,
  bytes: 48 * MB,
  chapterCharacters: MB,
};

/** A chapter's first snapshot repeats everything, so the chapter grows to several times that before it is closed. */
const CHAPTER_TO_FIRST_SNAPSHOT = 4;

/** To show a snapshot, the page replays all those before it in its chapter. */
const MAX_CHAPTER_SNAPSHOTS = 1000;

/** The lowest level is several times faster than the default, and JSON this repetitive shrinks nearly as much. */
const pack = (items: readonly string[]): Buffer => gzipSync(`[${items.join()}]`, { level: 1 });

/** What is known of a chapter without unpacking it. */
class Tally {
  firstSeq = 0;
  lastSeq = 0;
  entries = 0;
  entryCharacters = 0;
  requests = 0;
  mistakes = 0;
  readonly fileIds = new Set<string>();
}

class OpenChapter {
  readonly tally = new Tally();
  readonly entries: string[] = [];
  readonly snapshots: string[] = [];
  /** The length of its JSON, and of the picture files that were new in it. */
  length = 0;

  constructor(readonly firstSnapshot: number) {}

  packed(lastSnapshot: number): ClosedChapter {
    const { firstSnapshot, tally } = this;
    return { firstSnapshot, lastSnapshot, tally, entries: pack(this.entries), snapshots: pack(this.snapshots) };
  }
}

type ClosedChapter = Chapter<Buffer> & { readonly tally: Tally };

/** Stores a run's entries, snapshots and picture files in chapters, and drops whole chapters to stay within limits. */
export class TraceStore {
  readonly gaps: Gap[] = [];
  readonly #limits: StoreLimits;
  readonly #closed: ClosedChapter[] = [];
  readonly #files = new Map<string, Uint8Array>();
  #open = new OpenChapter(0);

  constructor(limits: StoreLimits) {
    this.#limits = limits;
  }

  get chapterIsFull(): boolean {
    const { length, snapshots } = this.#open;
    if (snapshots.length > MAX_CHAPTER_SNAPSHOTS) return true;
    return length > this.#limits.chapterCharacters + CHAPTER_TO_FIRST_SNAPSHOT * (snapshots[0]?.length ?? 0);
  }

  /** `json` is the entry as a `RecordedEntry`. */
  addEntry(seq: number, entry: EntryFields, json: string): void {
    const { tally, entries } = this.#open;
    entries.push(json);
    this.#open.length += json.length;
    tally.firstSeq ||= seq;
    tally.lastSeq = seq;
    tally.entries++;
    tally.entryCharacters += json.length;
    if (entry.type === "request") tally.requests++;
    if (isMistake(entry)) tally.mistakes++;
  }

  addSnapshot(snapshot: Snapshot): void {
    const json = JSON.stringify(snapshot);
    this.#open.snapshots.push(json);
    this.#open.length += json.length;
    for (const { files } of snapshot.windows) for (const id of Object.values(files)) this.#open.tally.fileIds.add(id);
  }

  /** Keeps a picture file unless it is here already. It is left out if the open chapter's pictures take too much room. */
  addFile(id: string, read: () => Uint8Array | undefined): void {
    const { fileIds } = this.#open.tally;
    const isKnown = fileIds.has(id) || this.#files.has(id);
    const bytes = isKnown ? undefined : read();
    fileIds.add(id);
    if (!bytes || bytes.length + this.#bytesOf(fileIds) > this.#limits.bytes / 2) return;
    this.#files.set(id, bytes);
    this.#open.length += bytes.length;
  }

  /** Closes the open chapter and begins the next with a snapshot that depends on no earlier one. */
  beginChapter(first: Snapshot): void {
    this.#closed.push(this.#open.packed(first.number));
    this.#open = new OpenChapter(first.number);
    this.addSnapshot(first);
    while (this.#closed.length > 1 && this.#isOverLimit()) this.#dropChapter();
  }

  entriesAfter(seq: number): RecordedEntry[] {
    const { entries, tally } = this.#open;
    const closed = this.#closed.filter((chapter) => chapter.tally.lastSeq > seq);
    const latest = entries.slice(Math.max(0, entries.length - (tally.lastSeq - seq)));
    return [...closed.map((chapter) => gunzipSync(chapter.entries).toString()), `[${latest.join()}]`]
      .flatMap((json): RecordedEntry[] => JSON.parse(json))
      .filter((entry) => entry.seq > seq);
  }

  /** The snapshots of the chapter that has this number, as a JSON list. It is empty if that chapter was dropped. */
  snapshotsAround(number: number): string {
    if (number >= this.#open.firstSnapshot) return `[${this.#open.snapshots.join()}]`;
    const chapter = this.#closed.findLast((each) => each.firstSnapshot <= number && number <= each.lastSnapshot);
    return chapter ? gunzipSync(chapter.snapshots).toString() : "[]";
  }

  file(id: string): Uint8Array | undefined {
    return this.#files.get(id);
  }

  contents(): Pick<Trace, "chapters" | "gaps" | "files"> {
    const chapters = [...this.#closed, this.#open.packed(Number.MAX_SAFE_INTEGER)];
    return {
      chapters: chapters.map(({ firstSnapshot, lastSnapshot, entries, snapshots }) => ({
        firstSnapshot,
        lastSnapshot,
        entries: entries.toString("base64"),
        snapshots: snapshots.toString("base64"),
      })),
      gaps: this.gaps,
      files: Object.fromEntries(Array.from(this.#files, ([id, bytes]) => [id, Buffer.from(bytes).toString("base64")])),
    };
  }

  #bytesOf(fileIds: Iterable<string>): number {
    return sum([...fileIds], (id) => this.#files.get(id)?.length ?? 0);
  }

  #isOverLimit(): boolean {
    const [closed, limits] = [this.#closed, this.#limits];
    const packedBytes = sum(closed, ({ entries, snapshots }) => entries.length + snapshots.length);
    return (
      sum(closed, ({ tally }) => tally.entries) > limits.entries ||
      sum(closed, ({ tally }) => tally.entryCharacters) > limits.entryCharacters ||
      packedBytes + this.#bytesOf(this.#files.keys()) > limits.bytes
    );
  }

  /** Drops the oldest chapter, but spares one with a mistake in it while the older half of the run has another. */
  #dropChapter(): void {
    const olderHalf = this.#closed.slice(0, this.#closed.length / 2);
    // A mistake at the start of a chapter has its request, and what led to it, in the chapter before.
    const uneventful = olderHalf.findIndex(({ tally }, at) => !tally.mistakes && !this.#closed[at + 1]?.tally.mistakes);
    const [dropped] = this.#closed.splice(Math.max(0, uneventful), 1) as [ClosedChapter];
    if (dropped.tally.entries > 0) this.#addGap(dropped.tally);
    const kept = [...this.#closed, this.#open];
    for (const id of dropped.tally.fileIds) {
      if (!kept.some(({ tally }) => tally.fileIds.has(id))) this.#files.delete(id);
    }
  }

  /** Gaps that touch become one. */
  #addGap({ firstSeq, lastSeq, requests, mistakes }: Gap): void {
    const touches = (gap: Gap) => gap.lastSeq + 1 === firstSeq || gap.firstSeq === lastSeq + 1;
    const parts = [{ firstSeq, lastSeq, requests, mistakes }, ...this.gaps.filter(touches)];
    const joined = {
      firstSeq: Math.min(...parts.map((gap) => gap.firstSeq)),
      lastSeq: Math.max(...parts.map((gap) => gap.lastSeq)),
      requests: sum(parts, (gap) => gap.requests),
      mistakes: sum(parts, (gap) => gap.mistakes),
    };
    this.gaps.splice(0, Infinity, ...this.gaps.filter((gap) => !touches(gap)), joined);
  }
}

function sum<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}
