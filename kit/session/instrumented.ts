import { SetupError } from "../../platform/setup-error.ts";
import type { Fault, FaultHooks } from "../faults/fault.ts";
import type { FaultStatus } from "../faults/fault-status.ts";
import type { KitHappening } from "../journal/happenings.ts";
import type { Journal } from "../journal/journal.ts";
import type { Finding } from "../lint/rule.ts";
import type { Tracer } from "../trace/tracer.ts";
import type { Viewer } from "../trace/viewer.ts";
import type { EntryListener, InstrumentOptions, Instruments } from "./instruments.ts";

/** The part of a session through which a caller reads its journal, findings and trace, and sets its faults. */
export abstract class Instrumented<Happening extends { type: string }> {
  /** @internal Set once something records the run. */
  protected activeTracer: Tracer | undefined;

  constructor(
    protected readonly instruments: Instruments<Happening>,
    protected readonly traceOption: InstrumentOptions["trace"],
  ) {}

  /** @internal Loads what shows the peer to the trace and the inspector. */
  protected abstract openViewer(): Promise<Viewer>;

  /** Throws if a fault cannot act on this endpoint. */
  protected checkFault(_hooks: FaultHooks, _name: string): void {}

  /** Needs the option `journal`. It can still be read after `dispose`. */
  get journal(): Journal<Happening | KitHappening> {
    return (this.instruments.journal as Journal<Happening | KitHappening> | undefined) ?? notAskedFor("journal");
  }

  /** Needs the option `lint`. Some mistakes, such as a key left down, are found only by `dispose`. */
  get findings(): Finding[] {
    return this.instruments.findings?.all ?? notAskedFor("lint");
  }

  /** @internal How many findings lint has made; null if it is off. */
  get findingCount(): number | null {
    return this.instruments.findings?.all.length ?? null;
  }

  /** The names of the faults that are set and have done nothing so far. */
  get unfiredFaults(): string[] {
    return this.instruments.faults.unfired;
  }

  /** The faults that are set. */
  get faults(): FaultStatus[] {
    return this.instruments.faults.states;
  }

  /** @internal */
  get availableFaults(): readonly Fault[] {
    return this.instruments.faults.table;
  }

  /** @internal The command or the folder of the implementation that answers; undefined if it is our own. */
  get target(): string | undefined {
    return undefined;
  }

  /** @internal What was wrong with the fake game, the target or a plug-in. */
  get failures(): string[] {
    return [...this.instruments.failures];
  }

  /** `NAME` or `NAME=ARG`. It counts from now, and replaces a fault of the same name. */
  setFault(fault: string): void {
    this.instruments.faults.set(fault, (hooks, name) => this.checkFault(hooks, name));
  }

  /** Clears the fault of that name, or all. Whatever it was holding back goes on at once. */
  clearFaults(name?: string): void {
    this.instruments.faults.clear(name);
  }

  /** @internal Returns the function that stops listening. */
  onEntry(listener: EntryListener): () => void {
    this.instruments.listeners.add(listener);
    return () => void this.instruments.listeners.delete(listener);
  }

  /** Writes the run so far as one HTML file. Needs the option `trace`. It still works after `dispose`. */
  async saveTrace(path: string): Promise<void> {
    await (this.traceOption && this.activeTracer ? this.activeTracer : notAskedFor("trace")).save(path);
  }

  /** @internal Starts to record the run, unless that has begun. It needs the journal. */
  async tracer(): Promise<Tracer> {
    const [{ Tracer }, viewer] = await Promise.all([import("../trace/tracer.ts"), this.openViewer()]);
    this.activeTracer ??= new Tracer(this, viewer, this.traceOption);
    return this.activeTracer;
  }

  protected fail(message: string): void {
    this.instruments.record({ type: "failure", message });
    this.instruments.fail(message);
  }
}

/** An empty list would let a test pass that had checked nothing. */
function notAskedFor(option: string): never {
  throw new SetupError(`the ${option} is off; pass { ${option}: true } to createEngine or createHost`);
}
