import { withStopSignals } from "../../kit/exec/signals.ts";
import type { EngineFlags } from "../commands/robot.ts";
import { ExitStatus } from "../exit-status.ts";
import { say } from "./instruments.ts";
import { withEngine } from "./with-engine.ts";

const TIP = "understudy ask ui.tree DEPTH=1";

export async function runRobot(flags: EngineFlags & { app: string | undefined; dir: string }): Promise<void> {
  process.exitCode = await withStopSignals((stopped) =>
    withEngine(flags, async ({ ready }) => {
      const exited = ready.then(({ dir, finished }) => {
        say(`All scenes loaded! robot_in.txt and robot_out.txt are in ${dir}. From there, try: ${TIP}`);
        return finished;
      });
      await Promise.race([exited, stopped]);
      return ExitStatus.success;
    }),
  );
}
