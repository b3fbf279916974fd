import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { packagePath } from "../../platform/package-path.ts";

/** The built bins: run `npm run build` before a test that uses them. */
export const UNDERSTUDY = packagePath("dist/understudy.js");
export const LUDIC_UI_PREVIEW = packagePath("dist/ludic-ui-preview.js");

/** Runs `understudy` to its end. */
export function understudy(args: string[], options: SpawnSyncOptions = {}) {
  return spawnSync(process.execPath, [UNDERSTUDY, ...args], { maxBuffer: 1 << 30, ...options, encoding: "utf8" });
}

/** An empty folder that lasts as long as the test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "understudy-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
