import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { appFiles } from "../../client/capture/app-files.ts";
import { type Progress, takeSnapshot } from "../../client/capture/snapshot.ts";
import { describeFailure } from "../../platform/disk.ts";
import { SetupError } from "../../platform/setup-error.ts";
import type { GameOptions } from "../game-options.ts";
import { withGame } from "./with-game.ts";

const MAX_NAMES_LISTED = 10;

export async function runCapture(out: string, options: GameOptions): Promise<void> {
  inFolder(out, () => {
    if (existsSync(out) && readdirSync(out).length > 0) throw new Error("it has files; name a new or an empty folder");
  });
  const snapshot = await withGame(options, async (robot) => {
    await robot.ready();
    return takeSnapshot(robot, showProgress);
  });

  const { files, inert } = appFiles(snapshot);
  inFolder(out, () => {
    mkdirSync(out, { recursive: true });
    for (const [name, text] of files) writeFileSync(join(out, name), text, { flag: "wx" });
  });

  if (inert.length > 0) {
    const names = inert.slice(0, MAX_NAMES_LISTED).map(({ name }) => name);
    if (inert.length > names.length) names.push(`and ${inert.length - names.length} more`);
    process.stderr.write(
      `Written as plain boxes, as their children are not those of our widgets: ${names.join(", ")}\n`,
    );
  }
  process.stdout.write(`Captured ${snapshot.scenes.length} scene(s). Run them with: understudy robot ${out}\n`);
}

function showProgress({ scene, done, total }: Progress): void {
  process.stderr.write(`${scene}: ${total === 0 ? "no UI" : `${done} of ${total} elements`}\n`);
}

function inFolder(out: string, action: () => void): void {
  try {
    action();
  } catch (cause) {
    throw new SetupError(`cannot capture into ${out}: ${describeFailure(cause)}`, { cause });
  }
}
