import { isDeepStrictEqual } from "node:util";
import pLimit from "p-limit";
import { Obstacle, retry } from "../deadline.ts";
import { ClientError, TimeoutError } from "../errors.ts";
import { findUsable, pointAt } from "./aim.ts";
import type { MouseButton, RobotRequest } from "./commands.ts";
import type { InputState } from "./read-state.ts";
import type { UiElement } from "./read-ui.ts";
import { RobotRequests } from "./robot-requests.ts";
import { typingRequests } from "./typing.ts";

interface WaitingOptions {
  readonly timeoutMs?: number | undefined;
}

export interface GestureOptions extends WaitingOptions {
  /** The window that the element is in, if it is not the main one. */
  readonly window?: string | undefined;
}

/** The fields that an element must have, or a test for it to pass. */
export type ElementCondition = Partial<UiElement> | ((element: UiElement) => boolean);

/** A starting game may delete a request as left over from its last run, so `ready` asks again after three idle polls. */
const START_UP_ATTEMPT_MS = 1500;
/** How long `close` waits for a game that may have exited. */
const CLOSE_TIMEOUT_MS = 2000;

/** Drives an Apus game, real or emulated, through its Robot API. Calls may be made at the same time. */
export class RobotClient extends RobotRequests {
  /** Keeps one gesture's batches from being mixed with another's. */
  readonly #oneGestureAtATime = pLimit(1);
  /** The windows that this client switched to virtual input. */
  readonly #madeVirtual = new Set<string | undefined>();

  /** Waits until the game is running and has scenes. */
  async ready({ timeoutMs = this.connection.timeoutMs }: WaitingOptions = {}): Promise<void> {
    await this.#retry("wait for the game", timeoutMs, async () => {
      try {
        const [answer] = await this.connection.send([["scenes"]], Math.min(timeoutMs, START_UP_ATTEMPT_MS));
        return answer?.ok || new Obstacle(`it says: ${answer?.message}`);
      } catch (error) {
        if (error instanceof TimeoutError) return new Obstacle(error.message);
        throw error;
      }
    });
  }

  /** Moves the pointer onto an element, once it is visible, enabled and not covered. */
  hover(name: string, options: GestureOptions = {}): Promise<InputState> {
    return this.#gesture("hover over", name, options, async (state) => state);
  }

  /** Clicks an element, once it is visible, enabled and not covered. */
  click(name: string, options: GestureOptions & { button?: MouseButton } = {}): Promise<InputState> {
    const { button, window } = options;
    return this.#gesture("click", name, options, () => this.request("mouse.click", { button, window }));
  }

  /** Clicks an edit box and adds text at its end. */
  type(name: string, text: string, options: GestureOptions = {}): Promise<InputState> {
    return this.#edit("type into", name, [{ key: "End" }], text, options);
  }

  /** Clicks an edit box and replaces its text. */
  fill(name: string, text: string, options: GestureOptions = {}): Promise<InputState> {
    return this.#edit("fill", name, [{ key: "A", mods: "ctrl" }, { key: "Backspace" }], text, options);
  }

  /** Taps a key, with its modifiers if any: `Enter`, `Ctrl+S`. */
  press(keys: string, { holdMs, window }: { holdMs?: number; window?: string } = {}): Promise<InputState> {
    const [, mods, key = keys] = /^(.+)\+(.+)$/.exec(keys) ?? [];
    return this.#oneGestureAtATime(async () => {
      await this.#makeVirtual(window);
      return this.request("key.tap", { key, mods, hold: holdMs, window });
    });
  }

  /** Waits until an element exists and meets a condition; by default, until it can be seen. */
  waitFor(
    name: string,
    condition: ElementCondition = { visibleEffective: true },
    { timeoutMs = this.connection.timeoutMs }: WaitingOptions = {},
  ): Promise<UiElement> {
    return this.#retry(`wait for ${name}`, timeoutMs, async () => {
      const element = await this.find(name);
      return element ? (shortfall(element, condition) ?? element) : new Obstacle("there is no element of that name");
    });
  }

  /** Waits until a scene has a status. */
  async waitForScene(
    name: string,
    status: "active" | "background" | "frozen" = "active",
    { timeoutMs = this.connection.timeoutMs }: WaitingOptions = {},
  ): Promise<void> {
    await this.#retry(`wait for the scene ${name} to be ${status}`, timeoutMs, async () => {
      const scenes = await this.scenes();
      const scene = scenes.find((candidate) => candidate.name.toLowerCase() === name.toLowerCase());
      if (scene) return scene.status === status || new Obstacle(`it is ${scene.status}`);
      return new Obstacle(`the scenes are: ${scenes.map((other) => other.name).join(", ") || "none"}`);
    });
  }

  /** Waits until `check` gives something truthy, and gives that. `what` is for the timeout's message. */
  waitUntil<Value>(
    what: string,
    check: () => Value | Promise<Value>,
    { timeoutMs = this.connection.timeoutMs }: WaitingOptions = {},
  ): Promise<NonNullable<Value>> {
    return this.#retry(`wait until ${what}`, timeoutMs, async () => (await check()) || new Obstacle("it never held"));
  }

  /** Gives the windows that it switched back to the physical input. A game that has gone is no error. */
  async close(): Promise<void> {
    await this.#oneGestureAtATime(async () => {
      const requests = [...this.#madeVirtual].map((WINDOW) => ["input.mode", { MODE: "physical", WINDOW }] as const);
      this.#madeVirtual.clear();
      await this.connection.send(requests, Math.min(CLOSE_TIMEOUT_MS, this.connection.timeoutMs)).catch(() => {});
    });
    await this.connection.close();
  }

  #retry<Value>(goal: string, timeoutMs: number, attempt: () => Promise<Value | Obstacle>): Promise<Value> {
    return retry(goal, timeoutMs, attempt, this.connection.time);
  }

  async #makeVirtual(window: string | undefined): Promise<void> {
    if ((await this.request("input.state", { window })).mode === "virtual") return;
    this.#madeVirtual.add(window);
    await this.request("input.mode", { mode: "virtual", window });
  }

  #gesture(
    verb: string,
    name: string,
    { window, timeoutMs = this.connection.timeoutMs }: GestureOptions,
    act: (pointing: InputState, element: UiElement) => Promise<InputState>,
  ): Promise<InputState> {
    const attempt = async (): Promise<InputState | Obstacle> => {
      const element = await findUsable(this, name);
      if (element instanceof Obstacle) return element;
      await this.#makeVirtual(window);
      const pointing = await pointAt(this, element, window);
      return pointing instanceof Obstacle ? pointing : act(pointing, element);
    };
    // Other gestures may run between attempts, since one of them may be what clears the way.
    return this.#retry(`${verb} ${name}`, timeoutMs, () => this.#oneGestureAtATime(attempt));
  }

  async #edit(
    verb: string,
    name: string,
    keys: readonly { key: string; mods?: string }[],
    text: string,
    options: GestureOptions,
  ): Promise<InputState> {
    const { window } = options;
    const taps = keys.map((key): RobotRequest => ["key.tap", { ...key, window }]);
    const requests = [...taps, ...typingRequests(text, window)];
    return this.#gesture(verb, name, options, async (_pointing, element) => {
      const { focus } = await this.request("mouse.click", { window });
      if (focus !== element.name) {
        throw new ClientError(`${verb} ${name}: a click did not give it the focus, which is on ${focus ?? "nothing"}`);
      }
      await this.batch(requests);
      return this.request("input.state", { window });
    });
  }
}

function shortfall(element: UiElement, condition: ElementCondition): Obstacle | undefined {
  if (typeof condition === "function") {
    if (condition(element)) return undefined;
    const seen = `${element.visibleEffective ? "visible" : "hidden"}, with the caption ${JSON.stringify(element.caption)}`;
    return new Obstacle(`it does not pass the test; it is ${seen}`);
  }
  for (const [field, wanted] of Object.entries(condition)) {
    const found: unknown = Reflect.get(element, field);
    if (isDeepStrictEqual(found, wanted)) continue;
    return new Obstacle(`its ${field} is ${JSON.stringify(found)}, not ${JSON.stringify(wanted)}`);
  }
  return undefined;
}
