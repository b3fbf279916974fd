import { ClientError } from "../../client/errors.ts";
import { RobotClient } from "../../client/robot/robot-client.ts";
import { SetupError } from "../../platform/setup-error.ts";
import type { GameOptions } from "../game-options.ts";

/** Talks to the game that the flags name. Failing to is a set-up error. */
export async function withGame<Value>(
  options: GameOptions,
  work: (robot: RobotClient) => Promise<Value>,
): Promise<Value> {
  const robot = new RobotClient({ dir: options.dir, timeoutMs: options.timeout });
  try {
    return await work(robot);
  } catch (cause) {
    throw cause instanceof ClientError ? new SetupError(cause.message, { cause }) : cause;
  } finally {
    await robot.close();
  }
}
