import { isKind } from "../../client/robot/kinds.ts";
import { addTo, escapeBraces, firstNumberIn, interpolate } from "../../engine/reactions/captions.ts";
import type { FieldValue } from "../../engine/reactions/reactions.ts";
import { escapeRegExp } from "../../protocol/text.ts";
import type { Episode, FieldStep } from "./episodes.ts";
import type { History } from "./history.ts";

/** How a field's new value comes about. */
export type ValueRule = { readonly to: FieldValue; readonly isTemplate?: true } | { readonly add: number };

/** One change that a reaction makes, with the rules that explain every time it was seen, the likeliest first. */
export interface LearntChange {
  readonly field: string;
  readonly afterMs: number;
  readonly rules: readonly ValueRule[];
}

/** The episodes of one trigger that one reaction explains. */
export interface TriggerOutcome {
  readonly episodes: Episode[];
  /** By the field for a change that comes at once, and by the field and the step's number for a later one. */
  slots: Map<string, LearntChange>;
}

/** These fields follow from other changes, or cannot be seen every time. A difference in them is no new outcome. */
const LOOSE_FIELD = /^(focus|menu)$|\.(rect|text)$/;
/** A field that changes this often after one trigger is a progress display, which is seen at other values each time. */
const MIN_STEPS_OF_PROGRESS = 4;
const MAX_STEPS = 30;
const [RESETS, ADDS] = [/reset|clear|restart|default|new/i, /add|plus|inc|more|buy/i];

/** Sorts one trigger's episodes into as few outcomes as rules can explain. */
export class OutcomeFinder {
  readonly #history: History;
  /** The fields of the widgets that the client has used, whose values a caption may show. */
  readonly #inputs: string[];

  constructor(history: History) {
    this.#history = history;
    const given = new Set(
      history.moments.flatMap((moment) => (moment.trigger?.change ? Object.keys(moment.given) : [])),
    );
    this.#inputs = [...given].filter((field) => !field.endsWith(".caption") || isKind(history.element(field), "combo"));
  }

  outcomesOf(episodes: readonly Episode[]): TriggerOutcome[] {
    const progress = new Set(
      episodes.flatMap(({ steps }) =>
        [...steps].flatMap(([field, { length }]) => (length >= MIN_STEPS_OF_PROGRESS ? field : [])),
      ),
    );
    const isLoose = (field: string) => progress.has(field) || LOOSE_FIELD.test(field);
    const outcomes: TriggerOutcome[] = [];
    for (const episode of episodes) {
      if (outcomes.some((outcome) => this.#join(outcome, episode, isLoose))) continue;
      const outcome = { episodes: [], slots: new Map() };
      this.#join(outcome, episode, isLoose);
      outcomes.push(outcome);
    }
    return outcomes;
  }

  /** Adds the episode to the outcome, if some rule for each field explains them all. */
  #join(outcome: TriggerOutcome, episode: Episode, isLoose: (field: string) => boolean): boolean {
    const steps = stepsById(episode);
    const laterIn = (slots: ReadonlyMap<string, { field: string; afterMs: number }>) =>
      [...slots].flatMap(([id, { field, afterMs }]) => (afterMs > 0 && !isLoose(field) ? id : []));
    // A timer may have been cut short, so one episode's later changes need only be among the other's.
    if (laterIn(steps).some((id) => !outcome.slots.has(id)) && laterIn(outcome.slots).some((id) => !steps.has(id)))
      return false;

    const slots = new Map<string, LearntChange>();
    for (const [id, { field, afterMs }] of new Map<string, Omit<LearntChange, "rules">>([...steps, ...outcome.slots])) {
      const [known, step] = [outcome.slots.get(id), steps.get(id)];
      const fresh = () => (step ? this.#rulesFor(field, step, episode) : []);
      const explains = (each: Episode) => (rule: ValueRule) => this.#explains(rule, id, field, each);
      let rules = isLoose(field) ? (known?.rules ?? fresh()) : (known?.rules.filter(explains(episode)) ?? []);
      if (rules.length === 0) rules = fresh().filter((rule) => outcome.episodes.every((each) => explains(each)(rule)));
      if (rules.length === 0) return false;
      slots.set(id, { field, afterMs, rules });
    }
    outcome.slots = slots;
    outcome.episodes.push(episode);
    return true;
  }

  #explains(rule: ValueRule, id: string, field: string, episode: Episode): boolean {
    const unchanged = this.#history.valueAt(episode.moment, field);
    const step = stepsById(episode).get(id) ?? (id === field ? { from: unchanged, to: unchanged } : undefined);
    if (!step) return true;
    if (step.to === step.from && /^(answer|refuse|exit)$/.test(field) && !episode.steps.has(field)) return false;
    const read = (input: string) => this.#history.valueAt(episode.moment, input);
    return step.to === ("add" in rule ? addTo(step.from, rule.add) : interpolate(rule.to, read));
  }

  #rulesFor(field: string, { from, to }: FieldStep, episode: Episode): ValueRule[] {
    const constant = { to: typeof to === "string" ? escapeBraces(to) : to };
    if (!/\.caption|\.value$|^answer$/.test(field) || typeof to === "boolean") return [constant];
    const templates = typeof to === "string" ? this.#templatesFor(to, field, episode) : [];
    const add = Number((firstNumberIn(to) - firstNumberIn(from)).toFixed(6));
    const isSum = field !== "answer" && episode.trigger.change === undefined && add && addTo(from, add) === to;
    if (!isSum) return [...templates, constant];
    return this.#looksConstant(field, to, add, episode)
      ? [...templates, constant, { add }]
      : [...templates, { add }, constant];
  }

  /** One sight cannot tell `Clicked 2` to `Clicked 3` from `Level 2` to `Level 3`, so the trigger's name must. */
  #looksConstant(field: string, to: FieldValue, add: number, { key }: Episode): boolean {
    if (ADDS.test(key)) return false;
    const isNamedSo = key.match(/\d+/g)?.includes(String(firstNumberIn(to))) === true;
    return isNamedSo || (to === this.#history.initialValue(field) && (RESETS.test(key) || add < -1));
  }

  /** The caption with the name of each input whose value it shows, and then with each of them alone. */
  #templatesFor(caption: string, field: string, { moment, trigger }: Episode): ValueRule[] {
    const history = this.#history;
    const shown = this.#inputs
      .filter((input) => input !== field && history.isReadable(moment, input))
      .map((input) => ({ input, value: history.valueAt(moment, input), at: history.changedAt(moment, input) }))
      // A small number turns up in many captions by chance, so a bar's or a list's counts only as it changes.
      .filter(({ input, value }) => (typeof value === "string" ? value !== "" : input === `${trigger.change}.value`))
      .filter(({ value }) => caption.includes(String(value)))
      .sort((a, b) => String(b.value).length - String(a.value).length || b.at - a.at);
    const templates = [shown, ...shown.map((one) => [one])].map((inputs) => {
      const values = inputs.map(({ value }) => escapeRegExp(String(value)));
      const pattern = new RegExp(`(?<![\\p{L}\\d])(?:${values.join("|") || "(?!)"})(?![\\p{L}\\d])|\\{`, "gu");
      return caption.replace(pattern, (found) => {
        const input = inputs.find(({ value }) => String(value) === found)?.input;
        return input ? `{${input}}` : escapeBraces(found);
      });
    });
    return [...new Set(templates)].flatMap((to) =>
      to === escapeBraces(caption) ? [] : { to, isTemplate: true as const },
    );
  }
}

const stepsByEpisode = new WeakMap<Episode, Map<string, FieldStep & { field: string }>>();

function stepsById(episode: Episode): Map<string, FieldStep & { field: string }> {
  const known = stepsByEpisode.get(episode);
  if (known) return known;
  const byId = new Map<string, FieldStep & { field: string }>();
  for (const [field, steps] of episode.steps) {
    const later = steps.filter(({ afterMs }) => afterMs > 0);
    const [first] = steps;
    if (first?.afterMs === 0) byId.set(field, { field, ...first });
    const stride = Math.ceil(later.length / MAX_STEPS);
    for (const [at, step] of later.entries())
      if ((later.length - 1 - at) % stride === 0) byId.set(`${field} ${at}`, { field, ...step });
  }
  stepsByEpisode.set(episode, byId);
  return byId;
}
