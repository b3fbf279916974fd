import { MAX_TIMER_MS } from "../../client/errors.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { didYouMean } from "../lint/rule.ts";

/** The ARG of `NAME[=ARG]`. */
export interface FaultArgument {
  readonly label: string;
  /** Undefined if leaving it out means "any". */
  readonly fallback?: string;
  readonly expected: string;
  accepts(text: string): boolean;
}

export interface Fault<Hooks> {
  readonly name: string;
  readonly argument?: FaultArgument;
  /** For the manual: what it does, and whether a real engine can do the same. */
  readonly does: string;
  readonly real: string;
  /** Called afresh for each run. The hooks call `fire` whenever they act. */
  arm(argument: string, fire: (message: string) => void): Hooks;
}

export interface ChosenFault<Hooks> {
  readonly fault: Fault<Hooks>;
  /** Empty if there is none. */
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

export function usageOf({ name, argument }: Fault<unknown>): string {
  return argument ? `${name}[=${argument.label}]` : name;
}

/** Reads `NAME[=ARG]`. A mistake is a `SetupError` that says what would do. */
export function chooseFault<Hooks>(table: readonly Fault<Hooks>[], text: string): ChosenFault<Hooks> {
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
