import pLimit from "p-limit";
import { isMainWindow } from "../../protocol/robot/commands.ts";
import { sameName } from "../../protocol/text.ts";
import { Obstacle, retry } from "../deadline.ts";
import { ClientError, RefusedError, TimeoutError } from "../errors.ts";
import { type Aim, aimAt, press, reveal } from "./aim.ts";
import { chooseItem, chooseLine } from "./choose.ts";
import type { MouseButton, RobotRequest } from "./commands.ts";
import { type ElementCondition, shortfall } from "./conditions.ts";
import { isKind } from "./kinds.ts";
import {
  describeTarget,
  type ElementTarget,
  isNotFound,
  type Located,
  locate,
  matchesOf,
  suggestionFor,
} from "./locate.ts";
import type { InputState } from "./read-state.ts";
import type { UiElement } from "./read-ui.ts";
import { RobotRequests } from "./robot-requests.ts";
import type { GestureContext } from "./scroll.ts";
import { refuseOtherThanEditBox, typingRequests } from "./typing.ts";
import type { UiNode } from "./ui-tree.ts";
import { readRoots, ViewReader } from "./view.ts";
import { whyNot, whyUnseen } from "./visibility.ts";

interface WaitingOptions {
  readonly timeoutMs?: number | undefined;
}

export interface GestureOptions extends WaitingOptions {
  /** The window that the element is in, if it is not the main one. */
  readonly window?: string | undefined;
}

/** A starting game may delete a request as left over from its last run, so `ready` asks again after three idle polls. */
const START_UP_ATTEMPT_MS = 1500;
/** How long `close` waits for a game that may have exited. */
const CLOSE_TIMEOUT_MS = 2000;
/** A transition takes 250 ms. A scene that takes no input for longer than this is taken to be made that way. */
const MAX_TRANSITION_MS = 2000;
const MENU_PATH_SEPARATOR = " > ";

/** Drives an Apus game, real or emulated, through its Robot API. Calls may be made at the same time. */
export class RobotClient extends RobotRequests {
  /** Keeps one gesture's batches from being mixed with another's. */
  readonly #oneGestureAtATime = pLimit(1);
  /** The windows that this client switched to virtual input. */
  readonly #madeVirtual = new Set<string | undefined>();

  /** Waits until the game is running and has scenes. */
  async ready({ timeoutMs = this.timeoutMs }: WaitingOptions = {}): Promise<void> {
    await this.#retry("wait for the game", { timeoutMs }, async () => {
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
  hover(target: ElementTarget, options: GestureOptions = {}): Promise<InputState> {
    return this.#gesture("hover over", target, options, async (_context, aim) => aim.state);
  }

  /** Clicks an element, once it is visible, enabled and not covered. It scrolls or opens a menu if need be. */
  click(target: ElementTarget, options: GestureOptions & { button?: MouseButton } = {}): Promise<InputState> {
    return this.#gesture("click", target, options, (context, aim) => press(context, aim, options.button));
  }

  /** Clicks an edit box and adds text at its end. */
  type(target: ElementTarget, text: string, options: GestureOptions = {}): Promise<InputState> {
    return this.#edit("type into", target, [{ key: "End" }], text, options);
  }

  /** Clicks an edit box and replaces its text. */
  fill(target: ElementTarget, text: string, options: GestureOptions = {}): Promise<InputState> {
    return this.#edit("fill", target, [{ key: "A", mods: "ctrl" }, { key: "Backspace" }], text, options);
  }

  /** Chooses a combo box's item, a list's line by its number from 1, a group's button, or a menu's line (`A > B`). */
  async select(
    target: ElementTarget,
    option: string | number,
    options: GestureOptions & { lineHeight?: number } = {},
  ): Promise<InputState> {
    const wanted = String(option);
    const verb = `select ${JSON.stringify(option)} in`;
    const holder = await this.#withElement(verb, target, options, async ({ node }) => whyNot("visible", node) ?? node);
    if (isKind(holder, "combo"))
      return this.#gesture(verb, target, options, (context, aim) => chooseItem(context, aim, wanted));
    if (isKind(holder, "list")) {
      return this.#gesture(verb, target, options, (context, aim) =>
        chooseLine(context, aim, wanted, options.lineHeight),
      );
    }
    if (isKind(holder, "edit", "label", "scrollbar", "checkbox", "radio")) {
      throw new ClientError(`${verb} ${describeTarget(target)}: it is a ${holder.class}, which has no options`);
    }
    const opensMenu = isKind(holder, "button", "toggle", "heading", "menuitem");
    if (!opensMenu) return this.click({ caption: wanted, inside: holder.name }, options);
    let state = await this.click(target, options);
    for (const caption of wanted.split(MENU_PATH_SEPARATOR))
      state = await this.click({ caption, inMenu: true }, options);
    return state;
  }

  /** Turns the wheel over each box that hides an element, until a person could see the element. */
  async scrollIntoView(target: ElementTarget, options: GestureOptions = {}): Promise<void> {
    await this.#withElement("wait to see", target, options, async (located) => {
      if (!whyUnseen(located.node, located.scenes)) return true;
      return reveal(await this.#contextFor(options.window), located);
    });
  }

  /** Taps a key, with its modifiers if any: `Enter`, `Ctrl+S`. It lets a scene's transition finish first. */
  press(keys: string, { holdMs, window }: { holdMs?: number; window?: string | undefined } = {}): Promise<InputState> {
    const [, mods, key = keys] = /^(.+)\+(.+)$/.exec(keys) ?? [];
    return this.#oneGestureAtATime(async () => {
      await this.#contextFor(window);
      const { time } = this.connection;
      const deadline = time.now() + MAX_TRANSITION_MS;
      const hasSettled = async () => time.now() >= deadline || !(await readRoots(this)).isChanging || new Obstacle("");
      if (isMainWindow(window)) await retry("", Infinity, hasSettled, time);
      return this.request("key.tap", { key, mods, hold: holdMs, window });
    });
  }

  /** Waits until an element exists and meets a condition; by default, until a person could see it. */
  waitFor(
    target: ElementTarget,
    condition: ElementCondition = { visible: true },
    options: GestureOptions = {},
  ): Promise<UiElement> {
    return this.#withElement("wait for", target, options, async (located) => {
      const { details } = located.node;
      if (!details) throw new ClientError(`its name ${located.node.name} starts with _, so it cannot be described`);
      const element = { ...details, ancestors: [] };
      return shortfall(located, element, condition) ?? element;
    });
  }

  /** Waits until a person can no longer see an element: it is removed or hidden, or its scene has gone. */
  async waitForGone(target: ElementTarget, options: GestureOptions = {}): Promise<void> {
    const { window } = options;
    await this.#retry(`wait for ${describeTarget(target)} to go`, options, async () => {
      if (typeof target !== "string") {
        const view = await this.#read(window);
        const seen = matchesOf(view, target).find((node) => !whyUnseen(node, view.scenes));
        if (seen || target.name === undefined) return !seen || new Obstacle(`${seen.name} can still be seen`);
      }
      const located = await locate(this, describeTarget(target), window);
      return located instanceof Obstacle || whyUnseen(located.node, located.scenes)
        ? true
        : new Obstacle("it can still be seen");
    });
  }

  /** Waits until a scene has a status. */
  async waitForScene(
    name: string,
    status: "active" | "background" | "frozen" = "active",
    options: WaitingOptions = {},
  ): Promise<void> {
    await this.#retry(`wait for the scene ${name} to be ${status}`, options, async () => {
      const scenes = await this.scenes();
      const scene = scenes.find((candidate) => sameName(candidate.name, name));
      if (scene) return scene.status === status || new Obstacle(`it is ${scene.status}`);
      return new Obstacle(`the scenes are: ${scenes.map((other) => other.name).join(", ") || "none"}`);
    });
  }

  /** Waits until `check` gives something truthy, and gives that. `what` is for the timeout's message. */
  waitUntil<Value>(
    what: string,
    check: () => Value | Promise<Value>,
    options: WaitingOptions = {},
  ): Promise<NonNullable<Value>> {
    return this.#retry(`wait until ${what}`, options, async () => (await check()) || new Obstacle("it never held"));
  }

  /** Switches a window to virtual input until `close`, unless it is in that mode already. Gestures do this themselves. */
  async takeInput(window?: string): Promise<void> {
    if ((await this.request("input.state", { window })).mode === "virtual") return;
    this.#madeVirtual.add(window);
    await this.request("input.mode", { mode: "virtual", window, wait: false });
  }

  /** @internal Whether `close` has yet to give a window back. */
  get holdsInput(): boolean {
    return this.#madeVirtual.size > 0;
  }

  /** Gives the windows that it switched back to the physical input. A game that has gone is no error. */
  async close(): Promise<void> {
    await this.#oneGestureAtATime(async () => {
      const windows = [...this.#madeVirtual];
      const requests = windows.map((WINDOW) => ["input.mode", { MODE: "physical", WINDOW }] as const);
      await this.connection.send(requests, Math.min(CLOSE_TIMEOUT_MS, this.timeoutMs)).catch(() => {});
      for (const window of windows) this.#madeVirtual.delete(window);
    });
    await this.connection.close();
  }

  #retry<Value>(goal: string, { timeoutMs }: WaitingOptions, attempt: () => Promise<Value | Obstacle>): Promise<Value> {
    return retry(goal, timeoutMs ?? this.timeoutMs, attempt, this.connection.time);
  }

  async #contextFor(window: string | undefined): Promise<GestureContext> {
    await this.takeInput(window);
    return { robot: this, window, time: this.connection.time };
  }

  async #read(window: string | undefined) {
    if (!isMainWindow(window)) await this.takeInput(window);
    return new ViewReader(this, window).read();
  }

  /** Finds the target and makes an attempt with it, until nothing is in the way. A failure names the goal. */
  async #withElement<Value>(
    verb: string,
    target: ElementTarget,
    options: GestureOptions,
    attempt: (located: Located) => Promise<Value | Obstacle>,
  ): Promise<Value> {
    const goal = `${verb} ${describeTarget(target)}`;
    const { window } = options;
    const findAndAttempt = async () => {
      if (typeof target !== "string" && !isMainWindow(window)) await this.takeInput(window);
      const located = await locate(this, target, window);
      return located instanceof Obstacle ? located : attempt(located);
    };
    try {
      // Other gestures may run between attempts, since one of them may be what clears the way.
      return await this.#retry(goal, options, () => this.#oneGestureAtATime(findAndAttempt));
    } catch (cause) {
      if (cause instanceof TimeoutError && isNotFound(cause.message)) {
        throw new TimeoutError(cause.message + suggestionFor(await this.#read(window), target));
      }
      if (!(cause instanceof ClientError) || cause instanceof RefusedError || cause.message.startsWith(goal))
        throw cause;
      throw new (cause instanceof TimeoutError ? TimeoutError : ClientError)(`${goal}: ${cause.message}`, { cause });
    }
  }

  #gesture(
    verb: string,
    target: ElementTarget,
    options: GestureOptions,
    act: (context: GestureContext, aim: Aim) => Promise<InputState>,
    check?: (node: UiNode) => void,
  ): Promise<InputState> {
    return this.#withElement(verb, target, options, async (located) => {
      check?.(located.node);
      const context = await this.#contextFor(options.window);
      const aim = await aimAt(context, located);
      return aim instanceof Obstacle ? aim : act(context, aim);
    });
  }

  async #edit(
    verb: string,
    target: ElementTarget,
    keys: readonly { key: string; mods?: string }[],
    text: string,
    options: GestureOptions,
  ): Promise<InputState> {
    const { window } = options;
    const taps = keys.map((key): RobotRequest => ["key.tap", { ...key, window }]);
    const requests = [...taps, ...typingRequests(text, window)];
    const act = async (context: GestureContext, aim: Aim) => {
      const { focus } = await press(context, aim);
      if (focus !== aim.node.name)
        throw new ClientError(`a click did not give it the focus, which is on ${focus ?? "nothing"}`);
      await this.batch(requests);
      return this.request("input.state", { window });
    };
    return this.#gesture(verb, target, options, act, refuseOtherThanEditBox);
  }
}
