import { type Fields, isSameValue } from "../value/value.ts";

/**
 * A set of names, hashed to bits. Two sets that share no bit share no name, which is how a build knows that a change
 * cannot affect a part of a template.
 */
export type NameBits = number;

const NAME_BIT_COUNT = 29;

/** This bit counts as changed in every build. Whatever depends on more than names, such as a call, reads it. */
export const ALWAYS: NameBits = 1 << NAME_BIT_COUNT;

export const EVERY_NAME: NameBits = -1;

/** Gives a number from 0 to below `count`. */
export function hashOfName(name: string, count: number): number {
  let hash = 0;
  for (let at = 0; at < name.length; at++) hash = (hash * 31 + name.charCodeAt(at)) % count;
  return hash;
}

export function bitOf(name: string): NameBits {
  return 1 << hashOfName(name, NAME_BIT_COUNT);
}

/** Gives the names that only one of the two has, or that have different values. */
export function changedNames(before: Fields, now: Fields): NameBits {
  if (before === now) return 0;
  let bits = 0;
  for (const [name, value] of now) if (!isSameValue(value, before.get(name))) bits |= bitOf(name);
  for (const name of before.keys()) if (!now.has(name)) bits |= bitOf(name);
  return bits;
}

export function readsOf(readers: readonly { readonly reads: NameBits }[]): NameBits {
  return readers.reduce((bits, { reads }) => bits | reads, 0);
}
