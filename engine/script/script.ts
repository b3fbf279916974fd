import type { Point } from "../../layout/shapes.ts";
import { didYouMean } from "../../protocol/nearest.ts";
import { Refusal } from "../../protocol/refusal.ts";
import type { Services } from "../base/services.ts";
import type { Signal } from "../base/signals.ts";
import { findField } from "../console/fields.ts";
import type { SlotValue } from "../console/slot.ts";
import type { Game } from "../game/game.ts";
import { readHotKey } from "../input/hot-key.ts";
import { keyNamed } from "../input/keys.ts";
import type { Button } from "../input/operation.ts";
import type { RobotCommand } from "../robot/command.ts";
import type { Scene } from "../scenes/scene.ts";
import { HANDLER_NAMES, type SceneHandlers } from "../scenes/scene-handlers.ts";
import { type CommandHelp, type CustomHandler, customCommand, PENDING, PENDING_ORDERED } from "./custom-command.ts";

/** The default export of an app's script. */
export type AppScript = (game: ScriptGame) => unknown;

export interface ScriptContext extends Services {
  readonly game: Game;
  readonly commands: Map<string, RobotCommand>;
  readonly shutdownHandlers: (() => unknown)[];
}

/** What an app's script is given. Asking for a scene, a window or an element that does not exist throws. */
export class ScriptGame {
  /** A command's handler returns this to be called again at the next poll. */
  readonly PENDING = PENDING;
  /** This works as `PENDING` does, and also holds back the requests after the command. */
  readonly PENDING_ORDERED = PENDING_ORDERED;
  readonly #context: ScriptContext;
  readonly #game: Game;

  constructor(context: ScriptContext) {
    this.#context = context;
    this.#game = context.game;
  }

  /** The engine's time in milliseconds. Use it rather than `Date.now()`, and the game follows the fast clock. */
  get now(): number {
    return this.#context.clock.now;
  }

  get frameNum(): number {
    return this.#context.clock.frameNum;
  }

  /** Runs a function in the first frame after that much game time has passed. Returns the function that cancels it. */
  after(milliseconds: number, run: () => unknown): () => void {
    const { timers, log } = this.#context;
    if (!Number.isFinite(milliseconds) || typeof run !== "function") {
      throw new Refusal("expected game.after(milliseconds, run), with a number and then a function");
    }
    // A timer that sets itself again with no delay must leave the frame a chance to end.
    return timers.set(this.now + Math.max(1, milliseconds), () => log.guard("a function given to game.after()", run));
  }

  /** Adds a robot command. A name that is taken throws. */
  registerCommand(name: string, handler: CustomHandler, help: CommandHelp = {}): void {
    const { commands, log } = this.#context;
    const key = name.toLowerCase();
    if (commands.has(key) || key.startsWith("understudy."))
      throw new Refusal(`the command name ${name} is taken; choose another`);
    commands.set(key, customCommand(key, handler, help, log));
  }

  onShutdown(handler: () => unknown): void {
    this.#context.shutdownHandlers.push(handler);
  }

  /** Answers `name(…)` in templates. In a hole it is asked again whenever the scene's model changes. */
  answer(name: string, handler: (...args: never[]) => unknown): void {
    this.#game.templates.answer(name, handler as (...args: unknown[]) => unknown);
  }

  /** Listens to a path and to every longer one. Returns the function that stops listening. */
  onSignal(path: string, listener: (signal: Pick<Signal, "path" | "tag" | "window">) => unknown): () => void {
    const { signals, log } = this.#context;
    return signals.listen(path, (sent) => log.guard(`a listener of ${path}`, () => listener(sent)));
  }

  signal(path: string, tag = 0): void {
    this.#context.signals.send(path, tag);
  }

  scene(name: string): ScriptScene {
    return new ScriptScene(this.#game, name);
  }

  /** An element's fields, as `cmd` names them: `caption`, `x`, `visible`, `text`, `pressed`… */
  element(name: string): { get(field: string): SlotValue; set(field: string, value: SlotValue): void } {
    const slotOf = (field: string) => {
      const slot = findField(this.#game.widget(name), field, this.#game.widgets);
      if (!slot) throw new Refusal(`${name} has no field ${field}`);
      return slot;
    };
    return {
      get: (field) => slotOf(field).get(),
      set: (field, value) => {
        const slot = this.#game.updates.holdLayout(() => slotOf(field));
        const wanted = typeof slot.get();
        const fits = typeof value === wanted && (wanted !== "number" || Number.isFinite(value));
        if (!fits) throw new Refusal(`${name}.${field} takes a ${wanted}, not ${value}`);
        slot.set(value);
      },
    };
  }

  switchTo(scene: string): void {
    this.#game.changeScene("switchTo", scene);
  }

  showScene(scene: string): void {
    this.#game.changeScene("show", scene);
  }

  hideScene(scene: string): void {
    this.#game.changeScene("hide", scene);
  }

  /** Opens a pop-up menu at a point of its scene's root, or else below the element whose action is running. */
  openMenu(name: string, x?: number, y = 0): void {
    if (![x ?? 0, y].every(Number.isFinite)) throw new Refusal("expected game.openMenu(name, x, y), with two numbers");
    this.#game.openMenu(name, x === undefined ? undefined : { x, y });
  }

  /** Shows the stock message box with one button, which sends the signal `path`. */
  showMessage(text: string, path = ""): void {
    this.#game.showMessage({ kind: "message", text: String(text), accepted: path, declined: "" });
  }

  /** Shows it with Yes and No, which send these signals. */
  showQuestion(text: string, yes = "", no = ""): void {
    this.#game.showMessage({ kind: "question", text: String(text), accepted: yes, declined: no });
  }

  /** Shows it with Ok and Cancel, which send these signals. */
  showConfirm(text: string, yes = "", no = ""): void {
    this.#game.showMessage({ kind: "confirm", text: String(text), accepted: yes, declined: no });
  }

  openWindow(name: string): void {
    this.#game.window(name).open();
  }

  closeWindow(name: string): void {
    this.#game.closeWindow(name);
  }

  exit(): void {
    this.#game.exit();
  }

  /** Writes a line to `game.log`. */
  log(message: string): void {
    this.#context.log.write(String(message));
  }
}

/** One scene, as a script sees it. Keys are named as in `KEY`, and are those of the scene's window. */
export class ScriptScene {
  readonly #game: Game;
  readonly #scene: Scene;

  constructor(game: Game, name: string) {
    this.#game = game;
    this.#scene = game.scene(name);
  }

  get status(): "frozen" | "background" | "active" {
    this.#game.start();
    return this.#scene.status;
  }

  /** In canvas coordinates; undefined while it is off the canvas. */
  get pointer(): Point | undefined {
    return this.#scene.window.devices.pointer;
  }

  /** A value of its model, as actions and the script have left it. */
  get(name: string): unknown {
    return this.#scene.model.get(name);
  }

  /** Changes the named values of its model, and leaves the others. */
  set(values: Readonly<Record<string, unknown>>): void {
    for (const [name, value] of Object.entries(values)) this.#scene.model.set(name, value);
  }

  /** Gives the scene its gameplay code. */
  handle(handlers: SceneHandlers): void {
    for (const [name, handler] of Object.entries(handlers)) {
      if (!HANDLER_NAMES.includes(name)) {
        throw new Refusal(
          `a scene has no handler ${name}${didYouMean(name, HANDLER_NAMES) || `; expected ${HANDLER_NAMES.join(", ")}`}`,
        );
      }
      if (handler !== undefined && typeof handler !== "function") throw new Refusal(`${name} should be a function`);
    }
    Object.assign(this.#scene.handlers, handlers);
  }

  /** Runs on a press such as `Ctrl+S` that the UI did not consume, in place of `onKeyDown`. */
  hotKey(keys: string, run: () => unknown): void {
    const hotKey = readHotKey(keys);
    if (!hotKey) throw new Refusal(`unknown hot key: ${keys}`);
    this.#scene.hotKeys.push({ ...hotKey, run });
  }

  isKeyDown(key: string): boolean {
    return this.#scene.window.devices.keys.has(this.#poll(key));
  }

  /** True only in the frame in which the key went down. */
  isKeyPressed(key: string): boolean {
    return this.#changedThisFrame(key, true);
  }

  /** True only in the frame in which the key went up. */
  isKeyReleased(key: string): boolean {
    return this.#changedThisFrame(key, false);
  }

  isButtonDown(button: Button): boolean {
    return this.#scene.window.devices.buttons.has(button);
  }

  #changedThisFrame(key: string, down: boolean): boolean {
    const scancode = this.#poll(key);
    return this.#scene.window.devices.frameKeys.some((event) => event.key.scancode === scancode && event.down === down);
  }

  /** Gives a key's scancode. Asking about a key counts as taking notice of its press. */
  #poll(name: string): number {
    const key = keyNamed(name);
    if (!key) throw new Refusal(`unknown key: ${name}`);
    this.#scene.window.devices.unnoticed.delete(key.scancode);
    return key.scancode;
  }
}
