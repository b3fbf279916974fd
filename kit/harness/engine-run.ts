import { setMaxListeners } from "node:events";
import { open } from "node:fs/promises";
import { join } from "node:path";
import type { Happening } from "../../engine/events.ts";
import type { Mailbox } from "../../engine/index.ts";
import { type LaunchOptions, launchEngine, type RunningEngine } from "../../engine/node/launch.ts";
import { describeFailure } from "../../platform/disk.ts";
import { ANSWER_FILE } from "../../protocol/robot/file-names.ts";
import { readRequests } from "../../protocol/robot/read-requests.ts";
import type { AnswerDelivery, RobotHooks } from "../faults/robot-faults.ts";
import { ROBOT_RULES, type RobotWatcher } from "../lint/robot-rules.ts";
import type { Instruments } from "./instruments.ts";
import { type LoadingOptions, loadSlowly } from "./load-slowly.ts";
import { pause } from "./pause.ts";

export interface RunOptions extends Omit<LaunchOptions, "observer" | "wrapMailbox" | "onProblem">, LoadingOptions {
  readonly onProblem?: ((message: string) => void) | undefined;
}

/** One life of an engine, from launch to exit, with lint and the faults standing between it and its client. */
export class EngineRun {
  /** Set by `start`. */
  running!: RunningEngine;
  /** Resolves once the game has ended, its last answers are out and lint has had its last look. */
  finished!: Promise<void>;
  #watchers: readonly RobotWatcher[] = [];
  #files: Mailbox | undefined;
  /** Lint and the faults need the engine, so a batch that is there from the start waits for them. */
  #listening: boolean;
  #writing: Promise<void> = Promise.resolve();
  #writesWaiting = 0;
  readonly #ending = new AbortController();

  private constructor(private readonly instruments: Instruments<Happening, RobotHooks>) {
    this.#listening = !instruments.findings && instruments.hooks.length === 0;
    setMaxListeners(0, this.#ending.signal);
  }

  static async start(options: RunOptions, instruments: Instruments<Happening, RobotHooks>): Promise<EngineRun> {
    const run = new EngineRun(instruments);
    const running = await launchEngine({
      ...options,
      observer: instruments.journal && (({ frame, ...happening }) => instruments.record(happening, frame)),
      onProblem: ({ message }) => options.onProblem?.(message),
      wrapMailbox: (files) => run.#standBefore(files),
      async script(game) {
        await options.script?.(game);
        await loadSlowly(instruments.hooks, run.#files, options);
      },
    });
    try {
      run.#attach(running);
    } catch (error) {
      running.stop();
      throw error;
    }
    return run;
  }

  /** Sends a batch in-process, through the faults. `drive` runs the frames if no clock does. */
  async send(batch: string, drive?: () => Promise<void>): Promise<string> {
    const { engine, runner } = this.running;
    if (!engine.hasEnded && this.#exitsOn(() => batch)) {
      engine.dispose();
      return "";
    }
    const [answers] = await Promise.all([runner.send(batch), drive?.()]);
    if (!answers) return answers;
    const { text, delayMs } = this.#plan(answers, false);
    await pause(delayMs, this.#ending.signal);
    return text;
  }

  #attach(running: RunningEngine): void {
    const { instruments } = this;
    const { engine, runner } = running;
    this.running = running;
    for (const hooks of instruments.hooks) hooks.check?.(engine);
    instruments.currentFrame = () => engine.frameNum;
    this.#watchers = instruments.watchers(ROBOT_RULES, engine);
    if (this.#watchers.length > 0) {
      engine.observe((event) => {
        for (const watcher of this.#watchers) watcher.event?.(event);
      });
    }
    engine.afterFrame(() => {
      for (const hooks of instruments.hooks) hooks.afterFrame?.(engine);
    });
    this.finished = running.finished.then(() => this.#finish());
    this.#listening = true;
    runner.wake();
  }

  async #finish(): Promise<void> {
    this.#ending.abort();
    try {
      if (this.#watchers.length > 0) this.#look();
    } catch {
      // A file that cannot be read cannot be judged.
    }
    for (const watcher of this.#watchers) watcher.finish?.();
    await this.#writing;
  }

  #standBefore(files: Mailbox): Mailbox {
    this.#files = files;
    return {
      read: () => {
        const bytes = this.#listening ? this.#look() : undefined;
        if (!bytes || !this.#exitsOn(() => new TextDecoder().decode(bytes))) return bytes;
        files.remove();
        this.#listening = false;
        queueMicrotask(() => this.running.stop());
        return undefined;
      },
      write: (answers) => {
        const delivery = this.#plan(answers, true);
        if (delivery.delayMs + delivery.pauseMs + this.#writesWaiting === 0) return files.write(delivery.text);
        this.#writesWaiting++;
        this.#writing = this.#writing.then(() => this.#writeSlowly(files, delivery));
        return true;
      },
      remove: () => files.remove(),
      hasUnreadAnswer: () => files.hasUnreadAnswer(),
    };
  }

  #look(): Uint8Array | undefined {
    const bytes = this.#files?.read();
    for (const watcher of this.#watchers) watcher.requestFile?.(bytes);
    return bytes;
  }

  #exitsOn(batch: () => string): boolean {
    return this.instruments.hooks.some((hooks) => hooks.exitsOnBatch && readRequests(batch()) && hooks.exitsOnBatch());
  }

  #plan(text: string, isFile: boolean): AnswerDelivery {
    const delivery = { text, isFile, delayMs: 0, pauseMs: 0 };
    for (const hooks of this.instruments.hooks) hooks.deliver?.(delivery);
    return delivery;
  }

  async #writeSlowly(files: Mailbox, { text, delayMs, pauseMs }: AnswerDelivery): Promise<void> {
    await pause(delayMs, this.#ending.signal);
    if (files.hasUnreadAnswer() && !this.#ending.signal.aborted) {
      for (const watcher of this.#watchers) watcher.overwriting?.();
    }
    if (pauseMs === 0) files.write(text);
    else await this.#writeInHalves(Buffer.from(text), pauseMs);
    this.#writesWaiting--;
  }

  /** In place, as the real engine does. */
  async #writeInHalves(bytes: Buffer, pauseMs: number): Promise<void> {
    const { dir = "", engine } = this.running;
    const path = join(dir, ANSWER_FILE);
    try {
      const file = await open(path, "w");
      try {
        await file.appendFile(bytes.subarray(0, bytes.length >> 1));
        await pause(pauseMs, this.#ending.signal);
        await file.appendFile(bytes.subarray(bytes.length >> 1));
      } finally {
        await file.close();
      }
    } catch (error) {
      engine.report("mailbox", `cannot write ${path}: ${describeFailure(error)}`);
    }
  }
}
