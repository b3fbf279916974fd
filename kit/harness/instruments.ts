import { excerpt } from "../../client/errors.ts";
import { type ChosenFault, chooseFault, type Fault } from "../faults/fault.ts";
import type { KitHappening } from "../journal/happenings.ts";
import { type Journal, MemoryJournal } from "../journal/journal.ts";
import { JournalFile, type JournalHeading } from "../journal/journal-file.ts";
import type { Finding, Rule } from "../lint/rule.ts";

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

export const MAX_FINDINGS = 1000;
const MAX_FINDING_CHARACTERS = 500;

interface ArmedFault<Hooks> {
  readonly hooks: Hooks;
  fired: boolean;
}

/** The journal, the findings and the faults of one engine or host. */
export class Instruments<Happening extends { type: string }, Hooks> {
  readonly #journal: MemoryJournal<Happening | KitHappening> | undefined;
  /** By rule and message, so that a mistake made in a loop is one finding. */
  readonly findings: Map<string, Finding> | undefined;
  /** The hooks of the faults that are set, in the table's order. */
  hooks: readonly Hooks[] = [];
  currentFrame = (): number => 0;
  readonly #file: JournalFile | undefined;
  readonly #initialFaults: readonly ChosenFault<Hooks>[];
  readonly #armed = new Map<Fault<Hooks>, ArmedFault<Hooks>>();

  constructor(
    heading: JournalHeading,
    private readonly faultTable: readonly Fault<Hooks>[],
    private readonly options: InstrumentOptions,
  ) {
    const { journal, lint, faults = [], onProblem = () => {} } = options;
    this.#initialFaults = [faults].flat().map((text) => chooseFault(faultTable, text));
    this.#file = journal && journal !== true ? new JournalFile(journal, heading, onProblem) : undefined;
    this.#journal = journal ? new MemoryJournal() : undefined;
    this.findings = lint ? new Map() : undefined;
    for (const chosen of this.#initialFaults) this.#arm(chosen);
  }

  get journal(): Journal<Happening | KitHappening> | undefined {
    return this.#journal as Journal<Happening | KitHappening> | undefined;
  }

  get unfiredFaults(): string[] {
    return [...this.#armed].flatMap(([{ name }, { fired }]) => (fired ? [] : name));
  }

  record(happening: Happening | KitHappening, frame = this.currentFrame()): void {
    const line = this.#journal?.add(frame, happening);
    if (line) this.#file?.write(line);
  }

  /** None if lint is off. */
  watchers<Watcher, Context>(rules: readonly Rule<Watcher, Context>[], context: Context): Watcher[] {
    return this.findings ? rules.map((rule) => rule.watch((message) => this.#find(rule.name, message), context)) : [];
  }

  /** `check` may refuse the fault, and then nothing has changed. */
  setFault(text: string, check?: (hooks: Hooks) => void): void {
    this.#arm(chooseFault(this.faultTable, text), check);
  }

  clearFaults(): void {
    this.#armed.clear();
    this.hooks = [];
  }

  /** Back to how it was made. The journal's file goes on. */
  reset(): void {
    this.record({ type: "reset" });
    this.currentFrame = () => 0;
    this.#journal?.clear();
    this.findings?.clear();
    this.clearFaults();
    for (const chosen of this.#initialFaults) this.#arm(chosen);
  }

  close(): void {
    this.#file?.close();
  }

  #arm({ fault, argument }: ChosenFault<Hooks>, check?: (hooks: Hooks) => void): void {
    const armed: ArmedFault<Hooks> = {
      fired: false,
      hooks: fault.arm(argument, (message) => {
        armed.fired = true;
        this.record({ type: "fault", name: fault.name, message });
      }),
    };
    check?.(armed.hooks);
    this.#armed.set(fault, armed);
    this.hooks = this.faultTable.flatMap((each) => this.#armed.get(each)?.hooks ?? []);
  }

  #find(rule: string, fullMessage: string): void {
    const message = fullMessage.length > MAX_FINDING_CHARACTERS ? excerpt(fullMessage) : fullMessage;
    const key = `${rule} ${message}`;
    if (!this.findings || this.findings.has(key) || this.findings.size >= MAX_FINDINGS) return;
    this.findings.set(key, { rule, message });
    this.record({ type: "lint", rule, message });
    this.options.onFinding?.({ rule, message });
  }
}
