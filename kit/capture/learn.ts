import { ownerOf } from "../../engine/reactions/captions.ts";
import { describeTrigger, type Effect, type Reaction } from "../../engine/reactions/reactions.ts";
import { groupBy } from "../../protocol/maps.ts";
import { conditionsFor } from "./conditions.ts";
import { episodesOf } from "./episodes.ts";
import { firstTextOf, withoutBlindKeys } from "./first-texts.ts";
import { History } from "./history.ts";
import { type LearntChange, OutcomeFinder } from "./outcomes.ts";
import type { Recording } from "./recording.ts";
import { HIDING_MS } from "./timeline.ts";

interface Learnt {
  readonly reactions: Reaction[];
  /** What the user should know of the places where the reactions are a guess. */
  readonly doubts: string[];
}

const DELAY_STEP_MS = 50;
/** An element must be there before it is changed, and be on show before it takes the focus. */
const EFFECT_ORDER: readonly ((effect: Effect) => unknown)[] = [
  (effect) => effect.openWindow,
  (effect) => effect.set?.endsWith(".exists") && effect.to,
  (effect) => effect.hideScene,
  (effect) => effect.switchTo ?? effect.showScene,
  (effect) => effect.set && !effect.set.endsWith(".exists"),
  (effect) => !effect.closeWindow && !effect.exit,
  () => true,
];

/** The reactions that explain a recording, in the order in which their triggers first happened. It also fills in the first texts of edit boxes. */
export function learnReactions(recording: Recording): Learnt {
  const history = new History(recording);
  const { episodes, restless } = episodesOf(history);
  const byTrigger = groupBy(episodes, ({ key }) => key);
  const windowOf = (scene: string) => recording.scenes.find(({ name }) => name === scene)?.window?.name ?? scene;
  const finder = new OutcomeFinder(history);
  const doubts = restless.map((field) => `${field} changes by itself, and keeps its first value in the fake`);

  const reactions = [...byTrigger.values()].flatMap((all) => {
    const seen = withoutBlindKeys(all);
    const on = seen[0]?.trigger;
    if (!on || seen.every(({ isIncidental, steps }) => isIncidental && steps.size === 0)) return [];
    const outcomes = finder.outcomesOf(seen);
    const text = firstTextOf(all, outcomes);
    if (text) Object.assign(history.element(`${on.change}.text`) ?? {}, { text });
    const conditions = conditionsFor(history, outcomes, restless);
    if (conditions.some((condition) => condition.has("times"))) {
      doubts.push(
        `what "${describeTrigger(on)}" does depends on something that no command shows, so it holds only in the recorded order`,
      );
    }
    return outcomes.map(({ slots }, at): Reaction => {
      const when = [...(conditions[at] ?? [])].map(([field, values]) => [
        field.endsWith(".open") ? `${windowOf(ownerOf(field))}.open` : field,
        values.length === 1 ? values[0] : values,
      ]);
      const each = [...slots.values()].flatMap((slot) => effectOf(slot, history, windowOf) ?? []);
      // All the scenes of a window open and close with it.
      const effects = [...new Map(each.map((effect) => [JSON.stringify(effect), effect])).values()];
      const rankOf = (effect: Effect) => EFFECT_ORDER.findIndex((isOfRank) => isOfRank(effect));
      effects.sort((a, b) => (a.after ?? 0) - (b.after ?? 0) || rankOf(a) - rankOf(b));
      return { on, ...(when.length > 0 && { when: Object.fromEntries(when) }), do: effects };
    });
  });
  return { reactions, doubts };
}

function effectOf(
  { field, afterMs, rules: [rule] }: LearntChange,
  history: History,
  windowOf: (scene: string) => string,
): Effect | undefined {
  if (!rule) return undefined;
  const value = "to" in rule ? rule.to : undefined;
  const delayMs = afterMs > 0 && field.endsWith(".shown") && !value ? afterMs - HIDING_MS : afterMs;
  const after = afterMs > 0 && { after: Math.max(1, Math.round(delayMs / DELAY_STEP_MS)) * DELAY_STEP_MS };
  const [owner, text] = [ownerOf(field), String(value)];
  if (field === "exit") return { exit: true };
  if (field === "answer" || field === "refuse") return { [field]: text };
  if (owner === "")
    return text
      ? { ...after, [{ screen: "switchTo", menu: "openMenu" }[field] ?? field]: text.replaceAll("{{", "{") }
      : undefined;
  if (field.endsWith(".shown")) return { ...after, [value ? "showScene" : "hideScene"]: owner };
  if (field.endsWith(".open")) return { ...after, [value ? "openWindow" : "closeWindow"]: windowOf(owner) };
  if ("add" in rule) return { ...after, set: field, add: rule.add };
  // An element that is made later has the one caption that it ever had in its template.
  return rule.isTemplate || history.varies(field) ? { ...after, set: field, to: rule.to } : undefined;
}
