import { Queue } from "../../protocol/queue.ts";

export const MAX_JOURNAL_ENTRIES = 50_000;
export const MAX_JOURNAL_BYTES = 16 * 1024 * 1024;

/** `seq` counts from 1 and never repeats. `frame` is how many frames had been drawn. */
export type Entry<Happening> = Happening & { readonly seq: number; readonly frame: number };

/** What has happened lately. The oldest entries make way for new ones. */
export interface Journal<Happening extends { type: string }> {
  readonly entries: Entry<Happening>[];
  /** The `seq` of the latest entry; 0 before the first. */
  readonly lastSeq: number;
  /** What has made way so far. */
  readonly dropped: { readonly entries: number; readonly bytes: number };
  /** The entries after that `seq`. */
  since(seq: number): Entry<Happening>[];
  ofType<Type extends Happening["type"]>(type: Type): Entry<Extract<Happening, { type: Type }>>[];
}

interface Line {
  readonly seq: number;
  readonly type: string;
  /** Kept as JSON, so that its size is known and a reader cannot change it. */
  readonly json: string;
  readonly bytes: number;
}

export class MemoryJournal<Happening extends { type: string }> implements Journal<Happening> {
  lastSeq = 0;
  dropped = { entries: 0, bytes: 0 };
  readonly #order = new Queue<Line>();
  readonly #bySeq = new Map<number, Line>();
  #bytes = 0;

  get entries(): Entry<Happening>[] {
    return this.since(0);
  }

  since(seq: number): Entry<Happening>[] {
    return this.#linesAfter(seq).map(({ json }) => JSON.parse(json));
  }

  ofType<Type extends Happening["type"]>(type: Type): Entry<Extract<Happening, { type: Type }>>[] {
    return this.#linesAfter(0).flatMap((line) => (line.type === type ? JSON.parse(line.json) : []));
  }

  /** Returns the entry as a line of JSON. */
  add(frame: number, happening: Happening): string {
    const seq = ++this.lastSeq;
    const json = JSON.stringify({ seq, frame, ...happening });
    const line = { seq, type: happening.type, json, bytes: Buffer.byteLength(json) };
    // One giant entry must not push out all the others.
    if (line.bytes > MAX_JOURNAL_BYTES) this.#countAsDropped(line);
    else this.#keep(line);
    return json;
  }

  clear(): void {
    this.#order.drain();
    this.#bySeq.clear();
    this.#bytes = 0;
    this.dropped = { entries: 0, bytes: 0 };
  }

  #keep(line: Line): void {
    this.#order.push(line);
    this.#bySeq.set(line.seq, line);
    this.#bytes += line.bytes;
    while (this.#bytes > MAX_JOURNAL_BYTES || this.#order.length > MAX_JOURNAL_ENTRIES) {
      const oldest = this.#order.shift() as Line;
      this.#bySeq.delete(oldest.seq);
      this.#bytes -= oldest.bytes;
      this.#countAsDropped(oldest);
    }
  }

  #countAsDropped({ bytes }: Line): void {
    this.dropped = { entries: this.dropped.entries + 1, bytes: this.dropped.bytes + bytes };
  }

  #linesAfter(seq: number): Line[] {
    const first = Math.max(Math.floor(seq) + 1, this.#order.first?.seq ?? Infinity);
    const lines: Line[] = [];
    for (let next = first; next <= this.lastSeq; next++) {
      const line = this.#bySeq.get(next);
      if (line) lines.push(line);
    }
    return lines;
  }
}
