import { MAX_TIMER_MS } from "../../client/errors.ts";
import type { Engine } from "../../engine/index.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { didYouMean } from "../../protocol/nearest.ts";
import type { Call, Interceptor } from "../chain/chain.ts";

/** The ARG of `NAME[=ARG]`. */
export interface FaultArgument {
  readonly label: string;
  /** The default. It is undefined if leaving the argument out means "any". */
  readonly fallback?: string;
  readonly expected: string;
  accepts(text: string): boolean;
}

export interface FaultTools {
  /** A fault calls this whenever it acts. */
  fire(message: string): void;
  /** Waits in real time, whatever the clock. Clearing the fault, or the end of the run, cuts the wait short. */
  hold(milliseconds: number): Promise<void>;
}

/** What a fault does while it is set. */
export interface FaultHooks {
  readonly intercept?: Interceptor;
  /** Resolves when the loading that it imitates is over. Our engine does not finish its start before that. */
  readonly loaded?: Promise<void>;
  /** Whether a batch is left where it is in `robot_in.txt`, for now. */
  leavesUntaken?(call: Call): boolean;
  /** A fault with these two needs our own engine. `check` throws if the fault does not go with the app. */
  check?(engine: Engine): void;
  afterFrame?(engine: Engine): void;
}

export interface Fault {
  readonly name: string;
  readonly argument?: FaultArgument;
  /** For the manual: a sentence on what it does, and one on whether a real engine can do the same. */
  readonly does: string;
  readonly real: string;
  /** Whether it fires only once after being set. */
  readonly once?: boolean;
  /** Called each time that the fault is set, so that it can keep its state in the closure. */
  arm(argument: string, tools: FaultTools): FaultHooks;
}

export interface ChosenFault {
  readonly fault: Fault;
  /** The ARG of `NAME=ARG`, or an empty text if there is none. */
  readonly argument: string;
}

function wholeNumber(label: string, fallback: number, what: string): FaultArgument {
  return {
    label,
    fallback: String(fallback),
    expected: `${what}, from 1 to ${MAX_TIMER_MS}`,
    accepts: (text) => /^[1-9]\d*$/.test(text) && Number(text) <= MAX_TIMER_MS,
  };
}

export const milliseconds = (fallback: number) => wholeNumber("MS", fallback, "a whole number of milliseconds");

export const ordinal = (what: string) => wholeNumber("N", 1, `which ${what} it strikes`);

export function usageOf({ name, argument }: Fault): string {
  return argument ? `${name}[=${argument.label}]` : name;
}

/** Reads `NAME[=ARG]`. A mistake is a `SetupError` that says what would do. */
export function chooseFault(table: readonly Fault[], text: string): ChosenFault {
  const [, name = "", given] = /^([^=]*)(?:=(.*))?$/s.exec(text)?.map((part) => part?.trim()) ?? [];
  const fault = table.find((each) => each.name === name.toLowerCase());
  if (!fault) {
    const advice =
      didYouMean(
        name,
        Array.from(table, (each) => each.name),
      ) || ".";
    throw new SetupError(`unknown fault "${name}"${advice} The faults are: ${table.map(usageOf).join(", ")}`);
  }
  const { argument } = fault;
  if (given === undefined) return { fault, argument: argument?.fallback ?? "" };
  if (!argument) throw new SetupError(`fault ${text}: it takes no argument; write ${fault.name}`);
  if (!argument.accepts(given)) {
    throw new SetupError(`fault ${text}: write ${usageOf(fault)}, where ${argument.label} is ${argument.expected}`);
  }
  return { fault, argument: given };
}
