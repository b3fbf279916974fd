import { type LaunchOptions, launchEngine } from "../../engine/node/launch.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** A timer that the app's script has left running must not keep a game that has exited alive. */
const EXIT_GRACE_MS = 100;

const say = (message: string) => process.stderr.write(`understudy: ${message}\n`);

export async function runRobot(options: LaunchOptions): Promise<void> {
  // Whoever started the game may have stopped reading its messages, which is no reason to stop answering.
  process.stderr.on("error", () => {});
  const launching = launchEngine({
    ...options,
    startedAt: performance.timeOrigin,
    onProblem: ({ message }) => say(message),
  });
  // A client may stop the game as soon as game.log says that it is ready, which is before `launching` resolves.
  const stop = () => launching.then((running) => running.stop()).catch(() => {});
  for (const signal of STOP_SIGNALS) process.once(signal, stop);
  try {
    const { dir, finished } = await launching;
    const tip = "understudy ask ui.tree DEPTH=1";
    say(`All scenes loaded! robot_in.txt and robot_out.txt are in ${dir}. From there, try: ${tip}`);
    await finished;
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
    setTimeout(() => process.exit(), EXIT_GRACE_MS).unref();
  }
}
