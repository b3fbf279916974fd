import { isKind } from "../../client/robot/kinds.ts";
import { ownerOf } from "../../engine/reactions/captions.ts";
import type { FieldValue } from "../../engine/reactions/reactions.ts";
import type { Episode } from "./episodes.ts";
import type { History } from "./history.ts";
import type { TriggerOutcome } from "./outcomes.ts";

/** For each field, the values that it may have. */
export type Condition = Map<string, FieldValue[]>;

const UNREADABLE_FIELD = /^(focus|menu|answer|refuse|exit)$|\.rect$/;

/** For each outcome of one trigger, what was so whenever it came about and never when another did. */
export function conditionsFor(
  history: History,
  outcomes: readonly TriggerOutcome[],
  restless: readonly string[],
): Condition[] {
  const episodes = outcomes.flatMap((outcome) => outcome.episodes);
  const read = (episode: Episode, field: string) =>
    field === "previous" || field === "times" ? episode[field] : history.valueAt(episode.moment, field);
  const valuesIn = (outcome: TriggerOutcome, field: string) => [
    ...new Set(outcome.episodes.map((episode) => read(episode, field))),
  ];
  const own = ownFieldOf(history, episodes[0]);
  const [only] = outcomes;
  if (only && outcomes.length === 1) {
    // What one line of a list, or one state of a toggle, brings about says nothing of the others.
    // That holds even for a line that did nothing at once, since a later reaction may show its text, which cannot be read.
    const matters = only.slots.size > 0 || (own !== undefined && isKind(history.element(own), "list"));
    const isParticular = own && !own.endsWith(".text") && matters && !isGeneral(only);
    return [new Map(isParticular ? [[own, valuesIn(only, own)]] : [])];
  }

  const fields = [...history.varying, "previous", "times"].filter(
    (field) =>
      !UNREADABLE_FIELD.test(field) &&
      !restless.includes(field) &&
      episodes.every(({ moment }) => history.isReadable(moment, field)),
  );
  const ranked = rank(
    history,
    outcomes,
    fields,
    own,
    (field) => new Set(episodes.map((episode) => read(episode, field))).size,
  );
  const conditions = outcomes.map((outcome) => {
    const others = outcomes.flatMap((other) => (other === outcome ? [] : other.episodes));
    const passing = (condition: Iterable<[string, FieldValue[]]>, among = others) =>
      among.filter((episode) => [...condition].every(([field, values]) => values.includes(read(episode, field))));
    const condition: Condition = new Map();
    let unexplained = others;
    for (const field of ranked) {
      if (unexplained.length === 0) break;
      const left = passing([[field, valuesIn(outcome, field)]], unexplained);
      if (left.length < unexplained.length) condition.set(field, valuesIn(outcome, field));
      unexplained = left;
    }
    for (const field of [...condition.keys()]) {
      if (passing([...condition].filter(([other]) => other !== field)).length === unexplained.length)
        condition.delete(field);
    }
    return condition;
  });
  conditions[usualOutcome(outcomes, conditions, own)]?.clear();
  return conditions;
}

/** The field that holds the value of the widget that the trigger is about. */
function ownFieldOf(history: History, episode: Episode | undefined): string | undefined {
  const name = episode?.trigger.change ?? episode?.trigger.click;
  const field = isKind(history.element(`${name}.`), "combo")
    ? "caption"
    : isKind(history.element(`${name}.`), "edit")
      ? "text"
      : "value";
  return history.varies(`${name}.${field}`) ? `${name}.${field}` : undefined;
}

/** Whether an outcome has a rule that also holds for values that were never seen. */
function isGeneral({ slots }: TriggerOutcome): boolean {
  return [...slots.values()].some(({ rules: [rule] }) => rule && ("add" in rule || rule.isTemplate));
}

/** The outcome that also stands for states that were never seen, or -1. Without one, such a state is a problem. */
function usualOutcome(
  outcomes: readonly TriggerOutcome[],
  conditions: readonly Condition[],
  own: string | undefined,
): number {
  const isAboutEmptyText = (condition: Condition) =>
    [...condition].some(([field, values]) => field.endsWith(".text") && values.join() === "");
  const withText = conditions.flatMap((condition, at) => (isAboutEmptyText(condition) ? [] : at));
  if (withText.length === 1) return withText[0] ?? -1;
  // Each state of a toggle has an outcome of its own, even if both are general.
  if (own?.endsWith(".value") && typeof conditions[0]?.get(own)?.[0] === "boolean") return -1;
  const sizes = outcomes.map((outcome) => (isGeneral(outcome) ? outcome.episodes.length : 0));
  const most = Math.max(...sizes);
  return most > 0 && sizes.indexOf(most) === sizes.lastIndexOf(most) ? sizes.indexOf(most) : -1;
}

/** Many fields tell the outcomes apart by chance, so those that are likeliest to be the real cause come first. */
function rank(
  history: History,
  outcomes: readonly TriggerOutcome[],
  fields: readonly string[],
  own: string | undefined,
  countValues: (field: string) => number,
): string[] {
  const episodes = outcomes.flatMap((outcome) => outcome.episodes);
  const scene = episodes[0]?.scene;
  const stepsOf = (field: string) =>
    episodes.flatMap(({ steps }) => steps.get(field)?.filter(({ afterMs }) => afterMs === 0) ?? []);
  const scoreOf = (field: string, values: number): number[] => {
    const steps = stepsOf(field);
    const moves = new Set(steps.map(({ from, to }) => `${from}\n${to}`));
    const flips = steps.some(({ from, to }) => from !== to && moves.has(`${to}\n${from}`));
    const isInput =
      /\.(text|value)$/.test(field) || (field.endsWith(".caption") && isKind(history.element(field), "combo"));
    const isNear = history.sceneOf(field) === scene || ownerOf(field) === scene;
    const isChanged = steps.length > 0;
    const tiers = [
      field === own,
      flips,
      isChanged && field.endsWith(".exists"),
      isInput && isNear,
      isChanged && isNear,
      isNear,
      isChanged,
      isInput,
      field === "previous",
      field !== "times",
      true,
    ];
    const age = episodes.reduce((sum, { moment }) => sum + Math.log1p(moment - history.changedAt(moment, field)), 0);
    return [tiers.indexOf(true), isInput ? age : values, age];
  };
  const scored = fields.flatMap((field) => {
    const values = countValues(field);
    return values > 1 ? { field, score: scoreOf(field, values) } : [];
  });
  const firstDifference = (a: number[], b: number[]) => a.map((each, at) => each - (b[at] ?? 0)).find(Boolean) ?? 0;
  return scored.sort((a, b) => firstDifference(a.score, b.score)).map(({ field }) => field);
}
