import { setTimeout as sleep } from "node:timers/promises";
import { ClientError } from "../../client/errors.ts";
import { RobotClient } from "../../client/robot/robot-client.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { statusOfSignal, withStopSignals } from "../../platform/signals.ts";
import type { GameOptions } from "../game-options.ts";

/** Once told to stop, a command gives an idle game's next poll this long to answer, so that no answer file is left. */
const LAST_ANSWER_MS = 700;

/** Talks to the game that the flags name, and hands its input back even when stopped. No answer is a set-up error. */
export async function withGame<Value>(
  options: GameOptions,
  work: (robot: RobotClient) => Promise<Value>,
): Promise<Value> {
  const robot = new RobotClient({ dir: options.dir, timeoutMs: options.timeout });
  try {
    return await withStopSignals((stopped) => {
      void stopped.then(async (signal) => {
        const closed = robot.close();
        await Promise.race([closed, sleep(LAST_ANSWER_MS)]);
        if (robot.holdsInput) await closed;
        process.exit(statusOfSignal(signal));
      });
      return work(robot);
    });
  } catch (cause) {
    throw cause instanceof ClientError ? new SetupError(cause.message, { cause }) : cause;
  } finally {
    await robot.close();
  }
}
