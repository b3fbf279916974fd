import type { Fault } from "../faults/fault.ts";
import { FaultSet } from "../faults/fault-set.ts";
import type { KitHappening } from "../journal/happenings.ts";
import { MemoryJournal } from "../journal/journal.ts";
import { checkJournalPath, JournalFile, type JournalHeading } from "../journal/journal-file.ts";
import { Findings } from "../lint/findings.ts";
import type { Finding, RuleDescription } from "../lint/rule.ts";
import { RUN_RULES } from "../lint/run-rules.ts";
import type { PluginOptions } from "../plugins/sources.ts";
import { checkChoice, type OptionNames } from "./options.ts";

/** What `createEngine` and `createHost` both take. All of it is off by default. */
export interface InstrumentOptions extends PluginOptions {
  /** `true` keeps a journal in memory. A path also writes it to that file, as JSON Lines. */
  readonly journal?: boolean | string | undefined;
  /** `true` records the run, for `saveTrace`. A path also keeps the trace in that file. It turns the journal on. */
  readonly trace?: boolean | string | undefined;
  /** Judges the client; see `findings`. */
  readonly lint?: boolean | undefined;
  /** The names of the lint rules to turn off. */
  readonly allow?: readonly string[] | undefined;
  /** Each is `NAME` or `NAME=ARG`. */
  readonly faults?: readonly string[] | undefined;
  /** Told of each lint finding as it is made. */
  readonly onFinding?: ((finding: Finding) => void) | undefined;
  /** Told of trouble that no answer shows, such as a mistake in the app. Without it, such a mistake fails `dispose`. */
  readonly onProblem?: ((message: string) => void) | undefined;
}

export const INSTRUMENT_OPTIONS: OptionNames<InstrumentOptions> = {
  journal: true,
  trace: true,
  lint: true,
  allow: true,
  faults: true,
  plugins: true,
  onFinding: true,
  onProblem: true,
};

/** What differs between the two protocols' instruments. */
export interface ProtocolTables {
  readonly faults: readonly Fault[];
  readonly rules: readonly RuleDescription[];
}

const MAX_FAILURES = 100;

/** Hears each entry of the journal as it is made, with its line of JSON. */
export type EntryListener = (entry: { readonly type: string }, json: string) => void;

/** The journal, the findings and the faults of one run. They outlive the engine or host that they stand before. */
export class Instruments<Happening extends { type: string }> {
  readonly journal: MemoryJournal<Happening | KitHappening> | undefined;
  readonly findings: Findings | undefined;
  readonly faults: FaultSet;
  readonly listeners = new Set<EntryListener>();
  /** What was wrong with the fake game or the target, as against the client. A reset does not forget these. */
  readonly failures = new Set<string>();
  /** Whether any request of the client's has arrived. */
  hadContact = false;
  readonly onProblem: (message: string) => void;
  currentFrame = (): number => 0;
  readonly #protocol: JournalHeading["protocol"];
  readonly #openFile: (() => JournalFile) | undefined;
  #file: JournalFile | undefined;
  #isRunning = false;

  constructor(heading: JournalHeading, tables: ProtocolTables, options: InstrumentOptions) {
    const { journal, trace, lint, allow = [], faults = [], onFinding, onProblem = () => {} } = options;
    this.faults = new FaultSet(tables.faults, [faults].flat(), (name, message) =>
      this.record({ type: "fault", name, message }),
    );
    if (journal && journal !== true) {
      checkJournalPath(journal, typeof trace === "string" ? [trace] : []);
      this.#openFile = () => new JournalFile(journal, heading, onProblem);
    }
    this.journal = journal || trace ? new MemoryJournal() : undefined;
    this.onProblem = onProblem;
    this.#protocol = heading.protocol;
    const ruleNames = [...tables.rules, ...RUN_RULES].map(({ name }) => name);
    // A plug-in names its rules only when it reports.
    const allowed = [allow]
      .flat()
      .map((name) => (options.plugins?.length ? name : checkChoice("lint rule", name, ruleNames)));
    allowed.push(...tables.rules.flatMap(({ name, fixedIn }) => (fixedIn === heading.dialect ? name : [])));
    const onNew = (finding: Finding): void => {
      this.record({ type: "lint", ...finding });
      onFinding?.(finding);
    };
    const onWithdrawn = (finding: Finding): void => {
      this.record({ type: "lint-withdrawn", ...finding });
      if (onFinding) onProblem(`lint ${finding.rule} was wrong to say: ${finding.message}`);
    };
    this.findings = lint ? new Findings({ allowed, onNew, onWithdrawn }) : undefined;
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
    if (this.#isRunning) return;
    this.#file = this.#openFile?.();
    this.#isRunning = true;
    for (const entry of this.journal?.entries ?? []) this.#file?.write(JSON.stringify(entry));
  }

  /** Forgets the entries and the findings. The journal's file goes on. */
  reset(): void {
    this.record({ type: "reset" });
    this.journal?.clear();
    this.findings?.clear();
  }

  /** Says that the fake or the target is broken, so that the run cannot count as a pass. */
  fail(message: string): void {
    if (this.failures.size < MAX_FAILURES) this.failures.add(message);
    this.onProblem(message);
  }

  /** Makes the findings that concern the whole run, and closes the journal's file. */
  close(): void {
    const { findings, hadContact, faults } = this;
    if (this.#isRunning && findings) {
      const neverFired = faults.unfired.filter((name) => !faults.everFired.has(name));
      const run = { protocol: this.#protocol, hadContact, neverFired, hadFindings: findings.all.length > 0 };
      for (const rule of RUN_RULES) for (const message of rule.judge(run)) findings.add(rule.name, message);
    }
    this.#isRunning = false;
    this.#file?.close();
  }
}
