import { SetupError } from "../../platform/setup-error.ts";
import type { KitHappening } from "../journal/happenings.ts";
import type { Journal } from "../journal/journal.ts";
import type { Finding } from "../lint/rule.ts";
import type { Instruments } from "./instruments.ts";

/** What an engine and a host under test have in common. */
export abstract class Harness<Happening extends { type: string }, Hooks> {
  constructor(protected readonly instruments: Instruments<Happening, Hooks>) {}

  /** Needs the option `journal`. It can still be read after `dispose`. */
  get journal(): Journal<Happening | KitHappening> {
    return this.instruments.journal ?? notAskedFor("journal");
  }

  /** Needs the option `lint`. Some mistakes, such as a key left down, are found only by `dispose`. */
  get findings(): Finding[] {
    return [...(this.instruments.findings ?? notAskedFor("lint")).values()];
  }

  /** The names of the faults that are set and have done nothing so far. */
  get unfiredFaults(): string[] {
    return this.instruments.unfiredFaults;
  }

  /** `NAME` or `NAME=ARG`. It counts from now, and replaces a fault of the same name. */
  setFault(fault: string): void {
    this.instruments.setFault(fault);
  }

  clearFaults(): void {
    this.instruments.clearFaults();
  }

  /** A fresh start with the options it was made with: no state, no entries, no findings, and the first faults. */
  abstract reset(): Promise<void>;

  /** Ends it and lets go of its timers and files. Calling it again does nothing. */
  abstract dispose(): Promise<void>;

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }
}

/** An empty list would let a test pass that had checked nothing. */
function notAskedFor(option: string): never {
  throw new SetupError(`the ${option} is off; pass { ${option}: true } to createEngine or createHost`);
}

/** A caller without types must not get the default for a misspelt choice. */
export function checkChoice(option: string, value: string, choices: readonly string[]): void {
  if (choices.includes(value)) return;
  throw new SetupError(`unknown ${option} "${value}"; expected ${choices.join(", ")}`);
}
