import { LimitExceeded, MAX_ELEMENTS } from "../limits.ts";
import type { Place } from "../source.ts";
import { isFields, isList, itemsOf, toInteger, type Value } from "../value/value.ts";
import type { Scope } from "./scope.ts";

/** A compiled expression. */
export type Evaluate = (scope: Scope) => Value;

/** An operator or an access that follows an operand. It is given the value so far. */
export type Operation = (value: Value, scope: Scope) => Value;

/** Runs the operations in a loop rather than nesting them, so that a long sum cannot overflow the stack. */
export function chain(first: Evaluate, operations: readonly Operation[]): Evaluate {
  const [only] = operations;
  if (!only) return first;
  if (operations.length === 1) return (scope) => only(first(scope), scope);
  return (scope) => {
    let value = first(scope);
    for (const operation of operations) value = operation(value, scope);
    return value;
  };
}

export function readName(name: string, at: Place): Evaluate {
  return (scope) => {
    const value = scope.read(name);
    if (value !== undefined) return value;
    scope.owner.complain(`no ${name} here: not a loop's, a prop, a state or in the view`, at);
    return null;
  };
}

export function readField(name: string, at: Place): Operation {
  return (value, scope) => {
    const field = isFields(value) ? value.get(name) : undefined;
    if (field !== undefined) return field;
    if (name === "length" && isList(value)) return value.length;
    scope.owner.complain(`.${name}: there is no such field`, at);
    return null;
  };
}

/** An index is always a position, among an object's values too. */
export function readItem(index: Evaluate): Operation {
  return (value, scope) => {
    if (isFields(value)) scope.owner.budget.spend(value.size >> 2);
    return itemsOf(value)[toInteger(index(scope))] ?? null;
  };
}

const STEPS_PER_ITEM = 2;

const BUILT_INS = new Map<string, Operation>([
  ["len", (value) => (isFields(value) ? value.size : itemsOf(value).length)],
  [
    "range",
    (value, scope) => {
      const length = Math.max(toInteger(value), 0);
      if (length > MAX_ELEMENTS) throw new LimitExceeded(`range(${length}) is over the limit of ${MAX_ELEMENTS} items`);
      scope.owner.budget.spend(length * STEPS_PER_ITEM);
      const items = new Array<number>(length);
      for (let index = 0; index < length; index++) items[index] = index;
      return items;
    },
  ],
]);

/** A built-in takes exactly one argument; any other call is the class's to answer. */
export function callBuiltIn(name: string, args: readonly Evaluate[]): Evaluate | undefined {
  const builtIn = BUILT_INS.get(name);
  return builtIn && args[0] && args.length === 1 ? chain(args[0], [builtIn]) : undefined;
}

export function callClass(name: string, args: readonly Evaluate[]): Evaluate {
  return (scope) => {
    const values = args.map((arg) => arg(scope));
    return scope.owner.call(name, values);
  };
}
