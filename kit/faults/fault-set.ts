import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { chain, type Interceptor } from "../chain/chain.ts";
import { type ChosenFault, chooseFault, type Fault, type FaultHooks } from "./fault.ts";
import type { FaultStatus } from "./fault-status.ts";

interface SetFault extends ChosenFault {
  readonly cleared: AbortController;
  hooks: FaultHooks;
  fired: boolean;
  holds: number;
}

/** The faults that are set in one run. */
export class FaultSet {
  /** The hooks of the faults that are set, in the order of the table. */
  hooks: readonly FaultHooks[] = [];
  /** The names of the faults that have fired at any time in the run, before a reset too. */
  readonly everFired = new Set<string>();
  readonly #set = new Map<Fault, SetFault>();
  readonly #initial: readonly ChosenFault[];

  constructor(
    readonly table: readonly Fault[],
    initial: readonly string[],
    readonly onFire: (name: string, message: string) => void,
  ) {
    this.#initial = initial.map((text) => chooseFault(table, text));
  }

  get states(): FaultStatus[] {
    return Array.from(this.#set.values(), ({ fault, argument, fired, holds }) => ({
      name: fault.name,
      argument,
      fired,
      spent: fired && fault.once === true && holds === 0,
      holding: holds > 0,
    }));
  }

  get unfired(): string[] {
    return this.states.flatMap(({ name, fired }) => (fired ? [] : name));
  }

  readonly intercept: Interceptor = (call, respond, next) => {
    const interceptors = call.fromConsole ? [] : this.hooks.flatMap(({ intercept }) => intercept ?? []);
    // The first fault of the table is the first to see a reply, so it stands nearest to the endpoint.
    chain(interceptors.reverse(), next)(call, respond);
  };

  /** Sets the faults that the run began with, and no others. */
  start(): void {
    this.clear();
    for (const chosen of this.#initial) this.#arm(chosen);
  }

  /** `check` may refuse the fault, and then nothing has changed. */
  set(text: string, check?: (hooks: FaultHooks, name: string) => void): void {
    this.#arm(chooseFault(this.table, text), check);
  }

  /** Clears one fault, or all. What it was holding back goes on at once. */
  clear(name?: string): void {
    for (const fault of name === undefined ? this.table : [chooseFault(this.table, name).fault]) {
      this.#set.get(fault)?.cleared.abort();
      this.#set.delete(fault);
    }
    this.#listHooks();
  }

  /** Lets go of all that is held back, now and from now on. The faults stay set, so that their states can be read. */
  stopHolding(): void {
    for (const { cleared } of this.#set.values()) cleared.abort();
  }

  checkAll(check: (hooks: FaultHooks, name: string) => void): void {
    for (const { hooks, fault } of this.#set.values()) check(hooks, fault.name);
  }

  #arm({ fault, argument }: ChosenFault, check?: (hooks: FaultHooks, name: string) => void): void {
    const set: SetFault = { fault, argument, cleared: new AbortController(), hooks: {}, fired: false, holds: 0 };
    setMaxListeners(0, set.cleared.signal);
    set.hooks = fault.arm(argument, {
      fire: (message) => {
        set.fired = true;
        this.everFired.add(fault.name);
        this.onFire(fault.name, message);
      },
      async hold(milliseconds) {
        set.holds++;
        await sleep(milliseconds, undefined, { signal: set.cleared.signal }).catch(() => {});
        set.holds--;
      },
    });
    check?.(set.hooks, fault.name);
    this.clear(fault.name);
    this.#set.set(fault, set);
    this.#listHooks();
  }

  #listHooks(): void {
    this.hooks = this.table.flatMap((fault) => this.#set.get(fault)?.hooks ?? []);
  }
}
