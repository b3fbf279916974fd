import { SetupError } from "../../platform/setup-error.ts";

/** A caller without types must not get the default for a misspelt choice. */
export function checkChoice<Choice extends string>(option: string, value: string, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw new SetupError(`unknown ${option} "${value}"; expected ${choices.join(", ")}`);
}
