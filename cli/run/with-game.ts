import { ClientError } from "../../client/errors.ts";
import { RobotClient } from "../../client/robot/robot-client.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { statusOfSignal, withStopSignals } from "../../platform/signals.ts";
import type { GameOptions } from "../game-options.ts";

/** Talks to the game that the flags name, and hands its input back even when stopped. No answer is a set-up error. */
export async function withGame<Value>(
  options: GameOptions,
  work: (robot: RobotClient) => Promise<Value>,
): Promise<Value> {
  const robot = new RobotClient({ dir: options.dir, timeoutMs: options.timeout });
  try {
    return await withStopSignals((stopped) => {
      void stopped.then((signal) => robot.close().then(() => process.exit(statusOfSignal(signal))));
      return work(robot);
    });
  } catch (cause) {
    throw cause instanceof ClientError ? new SetupError(cause.message, { cause }) : cause;
  } finally {
    await robot.close();
  }
}
