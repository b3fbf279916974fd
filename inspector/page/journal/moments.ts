import { isMistake } from "../../../kit/trace/entries.ts";
import type { Gap, RecordedEntries, RecordedEntry } from "../../api.ts";
import { linesOf, type Tone, toneOf, wordsOf } from "./wording.ts";

/** One line of the journal: an entry, with its answer if it is a request that has one. */
export class Moment {
  answer: RecordedEntry | undefined;
  /** Whether it is a finding that later turned out to be wrong. */
  isWithdrawn = false;
  #searchable: { readonly words: string; readonly answer: RecordedEntry | undefined } | undefined;

  constructor(
    readonly entry: RecordedEntry,
    /** The frames of the earlier runs, which a reset has ended. Adding them keeps the timeline in order. */
    readonly framesBefore: number,
    /** The mark that began its test. */
    readonly mark: Moment | undefined,
  ) {}

  get text(): string {
    return wordsOf(this.entry);
  }

  /** Whether it is an error, a lost click or a finding. */
  get isMistake(): boolean {
    return !this.isWithdrawn && isMistake(this.answer ?? this.entry);
  }

  get isTrouble(): boolean {
    return this.isMistake || this.tone === "warning";
  }

  /** What is said of every batch, and the signals that are sent for every movement of the mouse or a key. */
  get isRoutine(): boolean {
    const { type, path, command } = this.entry;
    if (command === "understudy.mark") return !this.isMistake;
    return (
      type === "batch" || type === "answers-written" || (type === "signal" && /^(MOUSE|KBD|UI)\\/i.test(`${path}`))
    );
  }

  get tone(): Tone {
    const tone = this.isWithdrawn ? "dim" : toneOf(this.entry);
    return this.isMistake && tone !== "warning" ? "bad" : tone;
  }

  /** How a request went: the status of a Robot answer, or the first word of a host's terminal line. */
  get outcome(): string | undefined {
    return this.answer && String(this.answer.status ?? linesOf(this.answer).at(-1)?.split(" ")[0]);
  }

  /** Whether some words in lower case are in the entry or in its answer. */
  has(words: string): boolean {
    const { entry, answer } = this;
    if (!this.#searchable || this.#searchable.answer !== answer) {
      const all = [entry.type, this.text, this.outcome, ...linesOf(answer ?? entry)];
      this.#searchable = { words: all.join(" ").toLowerCase(), answer };
    }
    return this.#searchable.words.includes(words);
  }
}

/** Turns a run's entries into moments as they arrive, so that a long run is never read twice. */
export class MomentList {
  moments: readonly Moment[] = [];
  gaps: readonly Gap[] = [];
  lastSeq = 0;
  /** The requests with no answer yet. The Robot API's are known by `serial`; a host has one waiting at a time. */
  readonly #waiting = new Map<unknown, Moment>();
  readonly #findings = new Map<string, Moment>();
  #framesBefore = 0;
  #mark: Moment | undefined;

  add({ entries, gaps }: RecordedEntries): void {
    const isKept = ({ entry: { seq } }: Moment) => !gaps.some((gap) => gap.firstSeq <= seq && seq <= gap.lastSeq);
    const kept = JSON.stringify(gaps) === JSON.stringify(this.gaps) ? this.moments : this.moments.filter(isKept);
    this.moments = kept.concat(entries.flatMap((entry) => this.#read(entry) ?? []));
    this.gaps = gaps;
  }

  #read(entry: RecordedEntry): Moment | undefined {
    // An answer after a gap must not be joined to a request from before it.
    if (entry.seq !== this.lastSeq + 1) this.#waiting.clear();
    this.lastSeq = entry.seq;
    const request = entry.type === "answer" ? this.#waiting.get(entry.serial ?? entry.host) : undefined;
    if (request) {
      request.answer = entry;
      this.#waiting.delete(entry.serial ?? entry.host);
      return undefined;
    }
    const moment = new Moment(entry, this.#framesBefore, entry.type === "mark" ? undefined : this.#mark);
    if (entry.type === "request") this.#waiting.set(entry.serial ?? entry.host, moment);
    if (entry.type === "lint") this.#findings.set(moment.text, moment);
    const withdrawn = entry.type === "lint-withdrawn" && this.#findings.get(moment.text);
    if (withdrawn) withdrawn.isWithdrawn = true;
    if (entry.type === "mark") this.#mark = moment;
    if (entry.type === "reset") this.#framesBefore += entry.frame;
    return moment;
  }
}
