import { ownerOf } from "../../engine/reactions/captions.ts";
import { describeTrigger, type FieldValue, isCounted, keyOf, type Trigger } from "../../engine/reactions/reactions.ts";
import { getOrAdd } from "../../protocol/maps.ts";
import type { History } from "./history.ts";

/** One change of a field. `afterMs` is 0 if it came at once. */
export interface FieldStep {
  readonly afterMs: number;
  readonly from: FieldValue;
  readonly to: FieldValue;
}

/** One time that a trigger happened, with every change that is put down to it. */
export interface Episode {
  readonly trigger: Trigger;
  /** The trigger in words, in lower case. */
  readonly key: string;
  readonly scene: string | undefined;
  readonly isIncidental: boolean;
  /** The index in the history of the moment at which the trigger happened. */
  readonly moment: number;
  readonly atMs: number;
  /** The trigger before it in words, and how often it had happened itself, as the fake will count them. */
  readonly previous: string;
  readonly times: number;
  readonly steps: Map<string, FieldStep[]>;
}

/** Two delays that differ by no more than this are taken for the same timer. */
const TOLERANCE_MS = 250;
/** A change is put down to none but the last few triggers. */
const MAX_CANDIDATES = 30;

/** The episodes of a history, and the fields that were left out because they change by themselves, as a clock does. */
export function episodesOf(history: History): { episodes: Episode[]; restless: string[] } {
  const restless = restlessFields(history);
  // A timer may run out just as the client does something else. The times at which it did not tell such cases apart.
  const timers = new Map<string, number[]>();
  for (const { key, steps } of attribute(history, restless, timers)) {
    for (const [field, step] of [...steps].flatMap(([name, all]) => all.map((each) => [name, each] as const))) {
      const delays = timers.get(timerKey(key, field, step.to)) ?? [];
      if (step.afterMs > 2 * TOLERANCE_MS && delays.length < MAX_CANDIDATES)
        timers.set(timerKey(key, field, step.to), [...delays, step.afterMs]);
    }
  }
  return { episodes: attribute(history, restless, timers), restless: [...restless] };
}

const timerKey = (trigger: string, field: string, value: FieldValue) => JSON.stringify([trigger, field, value]);

function restlessFields({ moments }: History): Set<string> {
  /** For each field, the triggers after which it changed by itself twice in a row. */
  const amid = new Map<string, Set<string>>();
  const unprompted = new Set<string>();
  let latest = "";
  for (const { trigger, changes } of moments) {
    if (trigger) latest = describeTrigger(trigger);
    for (const field of Object.keys(changes)) {
      if (trigger) unprompted.delete(field);
      else if (unprompted.has(field)) amid.set(field, (amid.get(field) ?? new Set<string>()).add(latest));
      else unprompted.add(field);
    }
  }
  return new Set([...amid].flatMap(([field, triggers]) => (triggers.size >= 3 && field.includes(".") ? field : [])));
}

function attribute(history: History, restless: ReadonlySet<string>, timers: ReadonlyMap<string, number[]>): Episode[] {
  const episodes: Episode[] = [];
  let recent: Episode[] = [];
  let counts = new Map<string, number>();
  let previous = "";
  history.moments.forEach(({ atMs, scene, isIncidental = false, changes, ...moment }, index) => {
    if (history.runStarts.has(index)) [recent, counts, previous] = [[], new Map(), ""];
    // Only the first run found the game as the fake will start.
    const trigger = index === 0 ? { start: true as const } : moment.trigger;
    const key = trigger ? keyOf(trigger) : "";
    const times = counts.get(key) ?? 0;
    const own = trigger && {
      trigger,
      key,
      scene,
      isIncidental: isIncidental || index === 0,
      moment: index,
      atMs,
      previous,
      times,
      steps: new Map(),
    };
    for (const [field, to] of Object.entries(changes)) {
      if (restless.has(field)) continue;
      const from = history.valueAt(index, field);
      const isDue = ({ key: earlier, atMs: startMs, steps }: Episode) =>
        !steps.get(field)?.some((step) => step.afterMs > 0 && step.to === to) &&
        timers.get(timerKey(earlier, field, to))?.some((delay) => Math.abs(atMs - startMs - delay) <= TOLERANCE_MS);
      const cause = recent.find(isDue) ?? own ?? likeliestCause(history, recent, field, to);
      if (!cause) continue;
      getOrAdd(cause.steps, field, () => []).push({
        afterMs: cause === own ? 0 : Math.max(1, atMs - cause.atMs),
        from,
        to,
      });
    }
    if (!own) return;
    episodes.push(own);
    recent = [...recent.slice(-MAX_CANDIDATES), own];
    counts.set(key, times + 1);
    if (isCounted(trigger) && (!isIncidental || own.steps.size > 0)) previous = describeTrigger(trigger);
  });
  return episodes;
}

/**
 * A change that nothing has just prompted is the doing of the latest trigger, unless it undoes what an earlier one did, as
 * when a notice goes away. A question or a stray click is a cause only if nothing else is.
 */
function likeliestCause(
  history: History,
  recent: readonly Episode[],
  field: string,
  to: FieldValue,
): Episode | undefined {
  const isIdle = ({ isIncidental, trigger, steps }: Episode) =>
    (isIncidental && steps.size === 0 && !trigger.start) || (trigger.command !== undefined && steps.size <= 1);
  const latest = recent.findLast((each) => !isIdle(each)) ?? recent.at(-1);
  const toucher = recent.findLast(({ steps }) => steps.has(field));
  const owner = ownerOf(field);
  let isFromInside = field === "screen" || latest?.scene === owner;
  for (let node = history.element(`${latest?.trigger.click}.`); node; node = node.parent)
    isFromInside ||= node.name === owner;
  const steps = toucher?.steps.get(field) ?? [];
  return toucher && !isFromInside && (steps[0]?.from === to || steps.length > 1) ? toucher : latest;
}
