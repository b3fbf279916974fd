import { isDeepStrictEqual } from "node:util";
import { keyOf, type Reaction } from "../../engine/reactions/reactions.ts";
import { groupBy } from "../../protocol/maps.ts";

type JsonObject = Record<string, unknown>;

const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isNamed = (value: unknown): value is JsonObject[] =>
  Array.isArray(value) && value.every((item) => isObject(item) && typeof item.name === "string");

/**
 * Brings the changes from `base` to `fresh` into what the user has made of `base`. Where both changed the same thing, the
 * user's stands. The items of a list of windows or scenes are matched by name.
 */
export function mergeJson(base: unknown, edited: unknown, fresh: unknown): unknown {
  if (isDeepStrictEqual(base, edited)) return fresh;
  if (isNamed(edited) && isNamed(fresh)) {
    const byName = (items: JsonObject[]) =>
      Object.fromEntries(items.map((item) => [` ${item.name}`.toLowerCase(), item]));
    return Object.values(mergeJson(byName(isNamed(base) ? base : []), byName(edited), byName(fresh)) as JsonObject);
  }
  if (!isObject(edited) || !isObject(fresh)) return edited;
  const keys = [...new Set([...Object.keys(edited), ...Object.keys(fresh)])];
  const merged = keys.map((key) => [key, mergeJson(isObject(base) ? base[key] : undefined, edited[key], fresh[key])]);
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

/** A trigger whose reactions the user has edited keeps them, and gains only those for a state that was not seen before. */
export function mergeReactions(
  base: readonly Reaction[],
  edited: readonly Reaction[],
  fresh: readonly Reaction[],
): Reaction[] {
  const [bases, editeds, freshes] = [byTrigger(base), byTrigger(edited), byTrigger(fresh)];
  return [...new Set([...editeds.keys(), ...freshes.keys()])].flatMap((key) => {
    const [was = [], users = [], now = []] = [bases.get(key), editeds.get(key), freshes.get(key)];
    if (isDeepStrictEqual(was, users)) return now;
    const isKnown = ({ when, do: effects }: Reaction) =>
      [...was, ...users].some((other) => isDeepStrictEqual(other.when, when) || isDeepStrictEqual(other.do, effects));
    return [
      ...users,
      ...now.filter((reaction) => was.length > 0 && users.length > 0 && reaction.when && !isKnown(reaction)),
    ];
  });
}

function byTrigger(reactions: readonly Reaction[]): Map<string, Reaction[]> {
  return groupBy(reactions, ({ on }) => keyOf(on));
}
