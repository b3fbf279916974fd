import type { Progress } from "../../client/capture/snapshot.ts";
import { captureStill, captureWatching } from "../../kit/capture/capture.ts";
import { CaptureFolder, type CaptureReport } from "../../kit/capture/capture-folder.ts";
import { runBeside } from "../../kit/exec/run-command.ts";
import { withRunFolder } from "../../kit/exec/run-folder.ts";
import type { GameSession } from "../../kit/session/game-session.ts";
import { statusOfSignal, withStopSignals } from "../../platform/signals.ts";
import type { GameOptions } from "../game-options.ts";
import { say } from "./say.ts";
import { withGame } from "./with-game.ts";

export async function runCapture(out: string, commandLine: readonly string[], options: GameOptions): Promise<void> {
  const folder = new CaptureFolder(out);
  const { scenes, reactions, warnings } =
    commandLine.length > 0 || folder.isEarlierCapture
      ? await watch(folder, commandLine, options)
      : await withGame(options, (robot) => captureStill(robot, folder, showProgress));
  for (const warning of warnings) process.stderr.write(`${warning}\n`);
  const learnt = reactions > 0 ? ` and ${reactions} reaction(s)` : "";
  process.stdout.write(`Captured ${scenes} scene(s)${learnt}. Run them with: understudy robot ${out}\n`);
}

function watch(
  folder: CaptureFolder,
  commandLine: readonly string[],
  { dir, timeout }: GameOptions,
): Promise<CaptureReport> {
  const work = async (clientDir: string, stopped: Promise<NodeJS.Signals>) => {
    const options = { gameDir: dir, clientDir, timeoutMs: timeout, onProblem: say };
    let hasClientBegun = false;
    // Until the client runs there is nothing to keep, and a game that is not there would be awaited to the timeout.
    void stopped.then((signal) => hasClientBegun || process.exit(statusOfSignal(signal)));
    const runClient = (game: GameSession) => {
      hasClientBegun = true;
      return runBeside(game, commandLine, { stopped, onProblem: say });
    };
    const { status, ...report } = await captureWatching(
      folder,
      options,
      commandLine.length > 0 ? runClient : undefined,
    );
    if (status !== 0) say("the run failed; what happened until then has been captured");
    process.exitCode = status;
    return report;
  };
  return withStopSignals((stopped) => withRunFolder(undefined, say, (clientDir) => work(clientDir, stopped)));
}

function showProgress({ scene, done, total }: Progress): void {
  process.stderr.write(`${scene}: ${total === 0 ? "no UI" : `${done} of ${total} elements`}\n`);
}
