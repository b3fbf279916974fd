import { Driver } from "../../client/drive/driver.ts";
import { type OutlineLine, writeLine } from "../../client/drive/outline.ts";
import { ClientError } from "../../client/errors.ts";
import { ExitStatus } from "../exit-status.ts";
import type { GameOptions } from "../game-options.ts";
import { withGame } from "./with-game.ts";

export interface DriveFlags extends GameOptions {
  readonly window?: string;
  readonly json?: boolean;
}

/** An idle game polls only twice a second, so a short `--timeout` must not make it seem absent. */
const MIN_ANSWER_TIMEOUT_MS = 2000;

export async function runDrive(
  flags: DriveFlags,
  step: string,
  act: (driver: Driver) => Promise<OutlineLine[] | string>,
): Promise<void> {
  const print = (json: object, text: string, stream: NodeJS.WriteStream = process.stdout) =>
    flags.json ? process.stdout.write(`${JSON.stringify(json)}\n`) : stream.write(`${text}\n`);
  await withGame({ ...flags, timeout: Math.max(flags.timeout, MIN_ANSWER_TIMEOUT_MS) }, async (robot) => {
    await robot.ready();
    try {
      const result = await act(new Driver(robot, { window: flags.window, timeoutMs: flags.timeout }));
      if (typeof result === "string") print({ status: "OK", file: result }, `saved ${result}`);
      else if (step === "look")
        print({ status: "OK", outline: result }, result.map(writeLine).join("\n") || "nothing to see");
      else
        print(
          { status: "OK", changes: result },
          result.map(writeLine).join("\n") || "done; nothing that can be read has changed",
        );
    } catch (error) {
      if (!(error instanceof ClientError)) throw error;
      print({ status: "ERROR", message: error.message }, `understudy: ${error.message}`, process.stderr);
      process.exitCode = ExitStatus.failed;
    }
  });
}
