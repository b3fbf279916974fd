import { groupBy } from "../../protocol/maps.ts";
import { messageOf, Refusal } from "../../protocol/refusal.ts";
import type { ScriptContext, ScriptGame } from "../script/script.ts";
import { addTo, interpolate } from "./captions.ts";
import { GameFields } from "./fields.ts";
import {
  describeTrigger,
  type Effect,
  type FieldValue,
  isCounted,
  keyOf,
  type Reaction,
  type Trigger,
} from "./reactions.ts";

/** What a command of the game's own is answered with. */
export type CommandOutcome = Pick<Effect, "answer" | "refuse">;

/** Makes a fake game do what a reactions file says that it does. */
export class ReactionPlayer {
  readonly #context: ScriptContext;
  readonly #script: ScriptGame;
  readonly #file: string;
  readonly #fields: GameFields;
  /** By their trigger's words in lower case. Those with a condition come first. */
  readonly #reactions: ReadonlyMap<string, readonly Reaction[]>;
  readonly #times = new Map<string, number>();
  /** For each thing that a reaction has changed, the latest run that did. Only that run's waiting effects still count. */
  readonly #latestRuns = new Map<string, object>();
  #previous = "";

  constructor(context: ScriptContext, script: ScriptGame, reactions: readonly Reaction[], file: string) {
    this.#context = context;
    this.#script = script;
    this.#file = file;
    this.#fields = new GameFields(context.game);
    const conditionalFirst = reactions.toSorted((a, b) => Number(!a.when) - Number(!b.when));
    this.#reactions = groupBy(conditionalFirst, ({ on }) => keyOf(on));
  }

  knows(trigger: Trigger): boolean {
    return this.#reactions.has(keyOf(trigger));
  }

  /** Runs the reaction to a trigger. Undefined if none holds in the game's present state. */
  react(trigger: Trigger): CommandOutcome | undefined {
    const key = keyOf(trigger);
    try {
      const holds = ([field, wanted]: [string, FieldValue | FieldValue[]]) =>
        [wanted].flat().some((value) => value === this.#read(field, key));
      const reaction = this.#reactions.get(key)?.find(({ when = {} }) => Object.entries(when).every(holds));
      if (!reaction) return undefined;
      // Every value is worked out before anything is changed.
      const effects = reaction.do.map((effect) => this.#filledIn(effect, key));
      this.#times.set(key, (this.#times.get(key) ?? 0) + 1);
      if (isCounted(trigger)) this.#previous = describeTrigger(reaction.on);
      this.#run(effects, trigger);
      return effects.find(({ answer, refuse }) => (answer ?? refuse) !== undefined) ?? {};
    } catch (error) {
      this.#reportMistake(trigger, error);
      return {};
    }
  }

  /** Fails the run, since what the real game would have done is not known. Gives the message. */
  reportUnseen(trigger: Trigger): string {
    const key = keyOf(trigger);
    const fields = new Set(this.#reactions.get(key)?.flatMap(({ when = {} }) => Object.keys(when)));
    const state = [...fields].map((field) => `${field} was ${JSON.stringify(this.#read(field, key))}`).join(" and ");
    const message =
      `"${describeTrigger(trigger)}" was never seen in the real game${state && ` while ${state}`}. To teach it, run a test that does it ` +
      `under \`understudy capture --dir GAME APP -- COMMAND\`, or add ${JSON.stringify({ on: trigger, do: [] })} to ${this.#file}`;
    this.#context.log.problem("script", message);
    return message;
  }

  #read(field: string, key: string): FieldValue | undefined {
    if (field === "times") return this.#times.get(key) ?? 0;
    return field === "previous" ? this.#previous : this.#fields.read(field);
  }

  #filledIn(effect: Effect, key: string): Effect {
    const texts = (["to", "answer", "refuse"] as const).flatMap((name) => {
      const template = effect[name];
      return template === undefined ? [] : [[name, interpolate(template, (field) => this.#read(field, key))]];
    });
    return { ...effect, ...Object.fromEntries(texts) };
  }

  #run(effects: readonly Effect[], trigger: Trigger): void {
    const run = {};
    for (const effect of effects) this.#latestRuns.set(subjectOf(effect), run);
    this.#applyAll(
      effects.filter(({ after }) => !after),
      trigger,
    );
    for (const effect of effects.filter(({ after }) => after)) {
      this.#script.after(effect.after ?? 0, () => {
        // A later reaction cancels a waiting effect on the same field, but never an addition.
        if (effect.add !== undefined || this.#latestRuns.get(subjectOf(effect)) === run)
          this.#applyAll([effect], trigger);
      });
    }
  }

  #applyAll(effects: readonly Effect[], trigger: Trigger): void {
    let hasMadeElements = false;
    for (const effect of effects) {
      const makesElements = effect.openWindow !== undefined || effect.set?.endsWith(".exists") === true;
      try {
        if (hasMadeElements && !makesElements) this.#fields.restore();
        hasMadeElements = makesElements;
        this.#apply(effect, trigger);
      } catch (error) {
        this.#reportMistake(trigger, error);
      }
    }
    if (hasMadeElements) this.#fields.restore();
  }

  #apply(
    { set, to, add = 0, switchTo, showScene, hideScene, openWindow, closeWindow, openMenu, focus, exit }: Effect,
    trigger: Trigger,
  ): void {
    const script = this.#script;
    if (set !== undefined) this.#fields.write(set, to ?? addTo(this.#fields.read(set), add));
    if (switchTo !== undefined) script.switchTo(switchTo);
    if (showScene !== undefined) script.showScene(showScene);
    if (hideScene !== undefined) script.hideScene(hideScene);
    if (openWindow !== undefined) script.openWindow(openWindow);
    if (closeWindow !== undefined) script.closeWindow(closeWindow);
    if (openMenu !== undefined) this.#openMenu(openMenu, trigger);
    if (focus !== undefined) script.signal(`UI\\SetFocus\\${this.#context.game.widget(focus).name}`);
    if (exit) script.exit();
  }

  /** A menu opens below a button that was clicked for it, and otherwise at the pointer. */
  #openMenu(menu: string, { click, button }: Trigger): void {
    const { game } = this.#context;
    const { window } = game.widget(menu);
    if (click !== undefined && !button) window.actAs(game.widget(click), () => game.openMenu(menu));
    else game.openMenu(menu, window.devices.pointer ?? { x: 0, y: 0 });
  }

  #reportMistake(trigger: Trigger, error: unknown): void {
    if (!(error instanceof Refusal)) throw error;
    this.#context.log.problem(
      "script",
      `${this.#file}: the reaction to "${describeTrigger(trigger)}": ${messageOf(error)}`,
    );
  }
}

/** What an effect changes. */
function subjectOf({ set, switchTo, showScene, hideScene, openWindow, closeWindow }: Effect): string {
  const [scene, window] = [showScene ?? hideScene, openWindow ?? closeWindow];
  return set ?? (switchTo && "screen") ?? (scene && `${scene}.shown`) ?? (window && `${window}.open`) ?? "";
}
