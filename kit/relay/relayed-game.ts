import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { CommandLine } from "../../platform/process-tree.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { messageOf } from "../../protocol/refusal.ts";
import { BUILT_IN_COMMANDS } from "../../protocol/robot/commands.ts";
import { changingReplies } from "../chain/chain.ts";
import { answersIn } from "../chain/robot-calls.ts";
import { GameFolder } from "../endpoints/game-folder.ts";
import { DEFAULT_TARGET_TIMEOUT_MS, type TargetOptions } from "../endpoints/target.ts";
import type { FaultHooks } from "../faults/fault.ts";
import type { GameKnowledge } from "../lint/robot/rule.ts";
import { GameSession, type GameSessionOptions } from "../session/game-session.ts";
import type { Wiring } from "../session/session.ts";
import type { Viewer } from "../trace/viewer.ts";
import { copyScreenshots, LogFollower } from "./mirror.ts";

export interface RelayedGameOptions extends GameSessionOptions {
  /** The command that starts the game, or the folder of one that is already running. */
  readonly target: { readonly command: CommandLine; readonly app?: string | undefined } | { readonly dir: string };
  readonly timeoutMs?: number | undefined;
}

/** The chain in front of another engine. The client has a folder of its own, which looks to it like the game's. */
export class RelayedGame extends GameSession<GameFolder> {
  protected readonly knowledge: GameKnowledge = {
    startsVirtual: false,
    tellsOfClosing: false,
    commands: () => BUILT_IN_COMMANDS,
    elementNames: () => [],
    isVirtual: () => true,
  };
  readonly #options: RelayedGameOptions;
  #running: GameFolder | undefined;
  #log: LogFollower | undefined;

  constructor(options: RelayedGameOptions) {
    super(options);
    this.#options = options;
  }

  override get target(): string {
    const { target } = this.#options;
    return "dir" in target ? resolve(target.dir) : [target.command].flat().join(" ");
  }

  /** The game's own folder, where it saves a screenshot that is given a relative path. */
  get targetDir(): string {
    return this.endpoint.dir;
  }

  override async reset(): Promise<void> {
    if ("dir" in this.#options.target) throw new SetupError(NOT_OURS_TO_RESET);
    return super.reset();
  }

  protected override async openEndpoint(): Promise<GameFolder> {
    const { target, timeoutMs = DEFAULT_TARGET_TIMEOUT_MS } = this.#options;
    const options: TargetOptions = {
      timeoutMs,
      onFailure: (message) => this.fail(message),
      onProblem: (message) => this.reportOnce(message),
    };
    if ("dir" in target) {
      if (isSameFolder(target.dir, this.dir)) {
        throw new SetupError(
          `the client needs a folder of its own, not the game's ${this.dir}; name another with --dir`,
        );
      }
      return GameFolder.connect(target.dir, options);
    }
    // Two copies of a real game may not be able to run at once.
    this.#running?.stop();
    await this.#running?.finished;
    this.#running = await GameFolder.start(target.command, target.app && resolve(target.app), options);
    return this.#running;
  }

  protected override async restartGame(): Promise<void> {
    if ("command" in this.#options.target) {
      await super.restartGame().catch((error) => {
        this.fail(messageOf(error));
        throw error;
      });
      return this.#followLog();
    }
    // The running game may be another Understudy, which can.
    const [answer] = answersIn(await this.look("ID: reset\nCMD: understudy.reset\n===\n"));
    if (!answer?.ok) throw new Error(NOT_OURS_TO_RESET);
  }

  protected override wire(): Wiring {
    const wiring = super.wire();
    const mirror = changingReplies((reply) => {
      if (this.dir) copyScreenshots(reply, this.targetDir, this.dir, (message) => this.reportOnce(message));
      return reply;
    });
    return { ...wiring, afterFaults: [...wiring.afterFaults, mirror] };
  }

  /** @internal */
  protected override async openViewer(): Promise<Viewer> {
    const { TargetGameViewer } = await import("../trace/target-game-viewer.ts");
    return new TargetGameViewer(this, (message) => this.reportOnce(message));
  }

  protected override onLoaded(): void {
    this.#followLog();
  }

  protected override checkFault({ afterFrame }: FaultHooks, name: string): void {
    if (afterFrame) throw new SetupError(`the fault ${name} needs our own engine, and cannot act on a target`);
  }

  protected override release(hasBegun: boolean): Promise<void> {
    this.#log?.stop();
    return super.release(hasBegun);
  }

  #followLog(): void {
    this.#log?.stop();
    if (this.server) this.#log = new LogFollower(this.targetDir, (line) => this.server?.log.write(line));
  }
}

const NOT_OURS_TO_RESET = "a game that was already running cannot be started afresh; start it with --target instead";

function isSameFolder(one: string, other: string | undefined): boolean {
  try {
    return other !== undefined && realpathSync.native(one) === realpathSync.native(other);
  } catch {
    // A folder that is missing is named by whoever opens it.
    return false;
  }
}
