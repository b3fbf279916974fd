import type { Fault } from "../faults/fault.ts";
import { FaultSet } from "../faults/fault-set.ts";
import type { KitHappening } from "../journal/happenings.ts";
import { MemoryJournal } from "../journal/journal.ts";
import { checkJournalPath, JournalFile, type JournalHeading } from "../journal/journal-file.ts";
import { Findings } from "../lint/findings.ts";
import type { Finding } from "../lint/rule.ts";

/** What `createEngine` and `createHost` both take. All of it is off by default. */
export interface InstrumentOptions {
  /** `true` keeps a journal in memory. A path also writes it to that file, as JSON Lines. */
  readonly journal?: boolean | string | undefined;
  /** Judges the client; see `findings`. */
  readonly lint?: boolean | undefined;
  /** Each is `NAME` or `NAME=ARG`. */
  readonly faults?: readonly string[] | undefined;
  /** Told of each lint finding as it is made. */
  readonly onFinding?: ((finding: Finding) => void) | undefined;
  /** Told of trouble that no answer shows, such as a mistake in the app or a full disk. */
  readonly onProblem?: ((message: string) => void) | undefined;
}

/** Hears each entry of the journal as it is made, with its line of JSON. */
export type EntryListener = (entry: { readonly type: string }, json: string) => void;

/** The journal, the findings and the faults of one run. They outlive the engine or host that they stand before. */
export class Instruments<Happening extends { type: string }> {
  readonly journal: MemoryJournal<Happening | KitHappening> | undefined;
  readonly findings: Findings | undefined;
  readonly faults: FaultSet;
  readonly listeners = new Set<EntryListener>();
  currentFrame = (): number => 0;
  readonly #openFile: (() => JournalFile) | undefined;
  #file: JournalFile | undefined;

  constructor(heading: JournalHeading, faultTable: readonly Fault[], options: InstrumentOptions) {
    const { journal, lint, faults = [], onFinding, onProblem = () => {} } = options;
    this.faults = new FaultSet(faultTable, [faults].flat(), (name, message) =>
      this.record({ type: "fault", name, message }),
    );
    if (journal && journal !== true) {
      checkJournalPath(journal);
      this.#openFile = () => new JournalFile(journal, heading, onProblem);
    }
    this.journal = journal ? new MemoryJournal() : undefined;
    const announce = (finding: Finding): void => {
      this.record({ type: "lint", ...finding });
      onFinding?.(finding);
    };
    this.findings = lint ? new Findings(announce) : undefined;
  }

  /** Whether anything would make use of what happens. */
  get isWatching(): boolean {
    return this.journal !== undefined || this.findings !== undefined;
  }

  record(happening: Happening | KitHappening, frame = this.currentFrame()): void {
    const json = this.journal?.add(frame, happening);
    if (json === undefined) return;
    this.#file?.write(json);
    for (const listener of this.listeners) listener(happening, json);
  }

  /** The start has succeeded, so the journal's file may now be replaced. */
  begin(): void {
    this.#file = this.#openFile?.();
    for (const entry of this.journal?.entries ?? []) this.#file?.write(JSON.stringify(entry));
  }

  /** Forgets the entries and the findings. The journal's file goes on. */
  reset(): void {
    this.record({ type: "reset" });
    this.journal?.clear();
    this.findings?.clear();
  }

  close(): void {
    this.#file?.close();
  }
}
