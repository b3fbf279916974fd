import { SetupError } from "../../platform/setup-error.ts";
import { DEFAULT_DIALECT, DIALECT_NAMES, type DialectName } from "../../protocol/dialect-table.ts";
import { didYouMean } from "../../protocol/nearest.ts";

/** A caller without types must not get the default for a misspelt choice. */
export function checkChoice<Choice extends string>(option: string, value: string, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw new SetupError(`unknown ${option} "${value}"; expected ${choices.join(", ")}`);
}

/** The environment lets one suite run in each dialect. A CI matrix sets a variable that it has no value for to "". */
export function chosenDialect(option: string | undefined): DialectName {
  const what = option === undefined ? "UNDERSTUDY_DIALECT" : "dialect";
  return checkChoice(what, option ?? (process.env.UNDERSTUDY_DIALECT || DEFAULT_DIALECT), DIALECT_NAMES);
}

/** A record rather than a list, so that the compiler notices an option that is left out. */
export type OptionNames<Options> = Readonly<Record<keyof Options, true>>;

/** A misspelt `lint` or `faults` would let a test pass that had checked nothing. */
export function refuseUnknownOptions(caller: string, options: object, known: Readonly<Record<string, true>>): void {
  const names = Object.keys(known);
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown === undefined) return;
  const advice = didYouMean(unknown, names) || `; its options are ${names.join(", ")}`;
  throw new SetupError(`${caller} has no option "${unknown}"${advice}`);
}
