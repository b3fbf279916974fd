import { leadingNumber } from "../value/numbers.ts";
import { tidy } from "../value/strings.ts";
import type { Test } from "./compound.ts";

/** The states that an engine can put an element in, as bits. `checked` and `disabled` add to the attributes. */
export const State = {
  hover: 1,
  active: 2,
  focus: 4,
  "focus-visible": 8,
  "focus-within": 16,
  capturing: 32,
  checked: 64,
  disabled: 128,
} as const;

/** The `State` bits of the elements that have any, by key. */
export type States = ReadonlyMap<string, number>;

export interface PseudoClass {
  readonly test: Test;
  /** The `State` bits that the test reads. */
  readonly states?: number;
  /** Whether the test depends on the element's place among its siblings. */
  readonly positional?: true;
}

const isDisabled: Test = (element, matcher) => !element.enabled || matcher.isIn(element, State.disabled);
const isChecked: Test = (element, matcher) =>
  element.attributes.flag("checked") || matcher.isIn(element, State.checked);
const isLast: Test = ({ parent, index }, matcher) =>
  parent !== undefined && index === matcher.childrenOf(parent).length - 1;
const isOnly: Test = ({ parent }, matcher) => parent !== undefined && matcher.childrenOf(parent).length === 1;

export const PSEUDO_CLASSES: ReadonlyMap<string, PseudoClass> = new Map<string, PseudoClass>([
  ...Object.entries(State).map(([name, bit]): [string, PseudoClass] => [
    name,
    { test: (element, matcher) => matcher.isIn(element, bit), states: bit },
  ]),
  ["checked", { test: isChecked, states: State.checked }],
  ["disabled", { test: isDisabled, states: State.disabled }],
  ["enabled", { test: (element, matcher) => !isDisabled(element, matcher), states: State.disabled }],
  ["root", { test: (element) => element.parent === undefined }],
  ["empty", { test: (element, matcher) => element.text === "" && matcher.childrenOf(element).length === 0 }],
  ["first-child", { test: (element) => element.index === 0, positional: true }],
  ["last-child", { test: isLast, positional: true }],
  ["only-child", { test: isOnly, positional: true }],
]);

const NAMED_FORMULAS = new Map([
  ["odd", "2n+1"],
  ["even", "2n"],
]);

export function nthChild(argument: string): PseudoClass {
  const formula = NAMED_FORMULAS.get(argument) ?? argument;
  const [before = "", after] = formula.split("n", 2).map(tidy);
  if (after === undefined) return { test: ({ index }) => String(index + 1) === formula, positional: true };
  const step = Math.trunc(leadingNumber(before === "" || before === "-" ? `${before}1` : before));
  const first = Math.trunc(leadingNumber(after.replace(/^\+ ?/, "")));
  const test: Test = ({ index }) => {
    const distance = index + 1 - first;
    return step === 0 ? distance === 0 : distance % step === 0 && distance / step >= 0;
  };
  return { test, positional: true };
}
