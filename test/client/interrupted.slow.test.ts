import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { scratchFolder, UNDERSTUDY } from "../support/bins.ts";

// Each timeout is far longer than the test's own, so a command that waits it out fails the test.
it.each([
  "ask --timeout 600000 scenes",
  "capture --timeout 600000 out -- true",
  "conformance robot --timeout 600 --dir .",
  "exec --target-timeout 600 --target-dir . -- true",
])("%s, with no game, ends when told to and takes its request back", async (line) => {
  const cwd = scratchFolder();
  const child = spawn(process.execPath, [UNDERSTUDY, ...line.split(" ")], { cwd, stdio: "ignore" });
  onTestFinished(() => void child.kill("SIGKILL"));
  await vi.waitUntil(() => existsSync(join(cwd, "robot_in.txt")), { timeout: 30_000 });
  child.kill("SIGINT");
  expect([(await once(child, "exit"))[0], readdirSync(cwd)]).toEqual([130, []]);
});
