import type { Episode } from "./episodes.ts";
import type { TriggerOutcome } from "./outcomes.ts";

/** Whether an episode is of keys that left an edit box's text as it was, as far as could be told. */
const isBlind = ({ isIncidental, trigger }: Episode): boolean => isIncidental && trigger.change !== undefined;

/**
 * The episodes of one trigger that the fake can have too. Blind keys that the game answered were deleting a text that the
 * box had from the start, and only after the last of them was the box as empty as it was taken to be.
 */
export function withoutBlindKeys(episodes: readonly Episode[]): Episode[] {
  const answered = episodes.filter((episode) => !isBlind(episode) || episode.steps.size > 0);
  const isFollowedByBlind = (at: number) => answered.slice(at + 1, at + 2).some(isBlind);
  return answered.filter((episode, at) => !(isBlind(episode) && isFollowedByBlind(at)));
}

/** The text that an edit box had from the start, if the game showed it in a caption until blind keys deleted it. */
export function firstTextOf(episodes: readonly Episode[], outcomes: readonly TriggerOutcome[]): string | undefined {
  const blind = episodes.find((episode) => isBlind(episode) && episode.steps.size > 0);
  if (!blind) return undefined;
  for (const {
    field,
    rules: [rule],
  } of outcomes.flatMap(({ slots }) => [...slots.values()])) {
    const [before = "", after] = rule && "to" in rule ? String(rule.to).split(`{${blind.trigger.change}.text}`) : [];
    const shown = String(blind.steps.get(field)?.[0]?.from ?? "");
    if (after !== undefined && shown.startsWith(before) && shown.endsWith(after))
      return shown.slice(before.length, shown.length - after.length);
  }
  // The box must hold something, so that deleting it is a change in the fake too.
  return "?";
}
