import { type ExecSession, runBeside } from "../../kit/exec/run-command.ts";
import { withRunFolder } from "../../kit/exec/run-folder.ts";
import type { SessionOptions } from "../../kit/session/session.ts";
import type { ProtocolName } from "../../protocol/dialect-table.ts";
import type { EngineFlags } from "../engine-options.ts";
import { instrumentOptions, runSession, targetTimeoutMs } from "./run-session.ts";
import { say } from "./say.ts";

export interface ExecFlags extends EngineFlags {
  readonly protocol: ProtocolName;
  readonly app?: string;
  readonly keep?: string;
  readonly font?: string;
  readonly matrix?: boolean;
  readonly skip?: readonly string[];
  /** In seconds. */
  readonly timeout?: number;
}

export async function runExec(commandLine: readonly string[], flags: ExecFlags): Promise<void> {
  if (flags.protocol === "robot" && flags.clock === "manual" && typeof flags.inspect !== "number") {
    say("only the inspector moves the manual clock, so nothing will be answered; add --inspect, or use --clock fast");
  }
  process.exitCode = await withRunFolder(keptFolder(flags), say, async (dir) => {
    const session = await execSession(flags, dir);
    return runSession(session, flags, ({ stopped, inspector }) =>
      runBeside(session, commandLine, { stopped, inspectorAddress: inspector?.address, onProblem: say }),
    );
  });
}

/** `--keep "$UNSET"` must not turn the working directory into the game's. */
export function keptFolder({ protocol, keep }: ExecFlags): string | undefined {
  return (protocol === "robot" && keep) || undefined;
}

export async function execSession(flags: ExecFlags, dir: string, overrides?: SessionOptions): Promise<ExecSession> {
  if (flags.protocol === "robot") return (await import("./game-session.ts")).gameSession(flags, dir, overrides);
  const { StudioSession } = await import("../../kit/exec/studio-session.ts");
  const { dialect, font, target } = flags;
  const timeoutMs = targetTimeoutMs(flags);
  return new StudioSession({ dir, dialect, font, target, timeoutMs, ...instrumentOptions(flags), ...overrides });
}
