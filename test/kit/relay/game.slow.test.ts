import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratchFolder, UNDERSTUDY } from "../../support/bins.ts";
import { until } from "../../support/engine-process.ts";
import { batch, fileClient } from "../support.ts";
import { relayTo } from "./support.ts";

it.skipIf(process.platform === "win32")("lets a target that is itself a relay end its own target", async () => {
  const understudy = `"${process.execPath}" "${UNDERSTUDY}"`;
  const note = join(scratchFolder(), "folder.txt");
  const game = `echo "$ROBOT_DIR" > "${note}" && ${understudy} robot --clock fast`;
  const { relay } = await relayTo({ command: `exec ${understudy} robot --target '${game}'` });
  const innermost = readFileSync(note, "utf8").trim();
  expect(existsSync(innermost)).toBe(true);
  await relay.dispose();
  // The inner relay removes this folder only once its own target has gone.
  await until(() => !existsSync(innermost));
});

it("starts a game that it started afresh for understudy.reset, and ends it", async () => {
  const { relay, files } = await relayTo({ command: [process.execPath, UNDERSTUDY, "robot", "--clock", "fast"] });
  const client = fileClient(relay.dir);
  await client.click("OkButton");
  await client.close();
  const first = relay.targetDir;
  expect(await files.send(batch("understudy.reset", "ui.element NAME=Clicks"))).toContain("pressed: 0");
  await relay.dispose();
  expect([existsSync(first), existsSync(relay.targetDir), relay.failures]).toEqual([false, false, []]);
});
