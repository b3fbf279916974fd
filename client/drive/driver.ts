import { resolve } from "node:path";
import { checkOutput, PNG_OUTPUT } from "../../platform/outputs.ts";
import { isMainWindow } from "../../protocol/robot/commands.ts";
import { sameName } from "../../protocol/text.ts";
import { Obstacle, retry } from "../deadline.ts";
import { ClientError, RefusedError, TimeoutError } from "../errors.ts";
import { type ElementTarget, matchesOf } from "../robot/locate.ts";
import type { RobotClient } from "../robot/robot-client.ts";
import { type View, ViewReader } from "../robot/view.ts";
import { whyNotDrawn } from "../robot/visibility.ts";
import { changesBetween, type OutlineLine, outlineOf } from "./outline.ts";
import { type Sight, sightOf } from "./sight.ts";

interface DriverOptions {
  readonly window: string | undefined;
  /** How long a step waits until it can act. */
  readonly timeoutMs: number;
}

/** Acts on one window of a game as a person would, and tells what they would see. A target is a name or a caption. */
export class Driver {
  readonly #robot: RobotClient;
  readonly #options: DriverOptions;
  readonly #views: ViewReader;

  constructor(robot: RobotClient, options: DriverOptions) {
    this.#robot = robot;
    this.#options = options;
    this.#views = new ViewReader(robot, options.window);
  }

  async look(): Promise<OutlineLine[]> {
    return outlineOf(await sightOf(this.#robot, await this.#firstView()));
  }

  /** Saves a picture of the main window, and gives the file's whole path. The game itself writes the file. */
  async shot(file: string): Promise<string> {
    if (!isMainWindow(this.#options.window))
      throw new ClientError("the Robot API takes pictures only of the main window");
    // A real game writes over whatever has that name.
    checkOutput(file, PNG_OUTPUT);
    await this.#firstView();
    return (await this.#robot.request("screenshot", { file: resolve(file) })).file;
  }

  click(target: string): Promise<OutlineLine[]> {
    return this.#step((view) => this.#robot.click(targetIn(view, target), this.#options));
  }

  fill(target: string, text: string): Promise<OutlineLine[]> {
    return this.#step((view) => this.#robot.fill(targetIn(view, target), text, this.#options));
  }

  select(target: string, option: string): Promise<OutlineLine[]> {
    return this.#step((view) => this.#robot.select(targetIn(view, target), option, this.#options));
  }

  press(keys: readonly string[]): Promise<OutlineLine[]> {
    return this.#step(async () => {
      for (const each of keys) await this.#robot.press(each, this.#options);
    });
  }

  wait(target: string, gone: boolean): Promise<OutlineLine[]> {
    return this.#step(({ scenes }) => {
      // A scene is waited for by its name, even if a button that leads to it has that caption.
      const awaited = scenes.some(({ name }) => sameName(name, target)) ? target : nameOrCaption(target);
      return gone
        ? this.#robot.waitForGone(awaited, this.#options)
        : this.#robot.scrollIntoView(awaited, this.#options);
    });
  }

  async #step(act: (before: View) => Promise<unknown>): Promise<OutlineLine[]> {
    const view = await this.#firstView();
    const before = await sightOf(this.#robot, view);
    await act(view);
    return changesBetween(before, await this.#sightAfter(view));
  }

  async #firstView(): Promise<View> {
    const { window } = this.#options;
    if (!isMainWindow(window)) await this.#robot.takeInput(window);
    return retry("wait for the game", this.#options.timeoutMs, async () => {
      const view = await this.#views.readSettled();
      return view.scenes.length > 0 ? view : new Obstacle("the window has no scene");
    });
  }

  /** A step can close its window or end the game, and then there is nothing more to see. */
  async #sightAfter(before: View): Promise<Sight> {
    try {
      return await sightOf(this.#robot, await this.#views.readSettled(before));
    } catch (error) {
      const isClosed = error instanceof RefusedError && error.reason.startsWith("window not found");
      if (isClosed || error instanceof TimeoutError) return { scenes: [], focus: undefined };
      throw error;
    }
  }
}

const nameOrCaption = (target: string) => ({ name: target, caption: target });

/** The name of an element on show needs no second search. Each poll saved counts for a button that is shown briefly. */
function targetIn(view: View, target: string): ElementTarget {
  const [node] = matchesOf(view, nameOrCaption(target));
  const isByName = node?.parent && sameName(node.name, target) && !whyNotDrawn(node, view.scenes);
  return isByName && !target.startsWith("_") ? target : nameOrCaption(target);
}
