import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished, vi } from "vitest";
import { readLines } from "../../platform/lines.ts";
import { ProcessTree } from "../../platform/process-tree.ts";
import { makeTemporaryFolder } from "../../platform/temporary-folder.ts";
import { watchForFile } from "../../platform/watch.ts";
import { scratchFolder, UNDERSTUDY } from "../support/bins.ts";
import { holdFile } from "../support/held-files.ts";

it("cuts the same lines wherever the chunks end, and drops one over the limit", async () => {
  const bytes = Buffer.from("é\r\n\n12345\n1234\nend");
  for (let cut = 0; cut <= bytes.length; cut++) {
    const lines = [];
    for await (const line of readLines(Readable.from([bytes.subarray(0, cut), bytes.subarray(cut)]), 4)) {
      lines.push(line?.toString());
    }
    expect(lines).toEqual(["é\r", "", undefined, "1234", "end"]);
  }
});

it("removes a temporary folder that is held for a moment", () => {
  const folder = makeTemporaryFolder(expect.unreachable);
  holdFile(folder.path, 3);
  folder.remove();
  expect(existsSync(folder.path)).toBe(false);
});

it("watches through a link for a file in any letter case", async () => {
  const [folder, link] = [scratchFolder(), join(scratchFolder(), "link")];
  symlinkSync(folder, link, "junction");
  const changed = vi.fn();
  const watcher = watchForFile(link, "robot_in.txt", changed);
  onTestFinished(() => watcher.close());
  writeFileSync(join(folder, "ROBOT_IN.TXT"), "");
  await vi.waitFor(() => expect(changed).toHaveBeenCalled(), 10_000);
});

it.skipIf(process.platform === "win32")("stops waiting for a process that survives being killed", async () => {
  const tree = new ProcessTree([process.execPath, "-e", "setTimeout(Object, 60000)"]);
  const kill = vi.spyOn(process, "kill").mockReturnValue(true);
  vi.useFakeTimers();
  tree.kill();
  vi.runAllTimers();
  vi.useRealTimers();
  kill.mockRestore();
  tree.signal("SIGKILL");
  expect((await tree.ended).description).toBe(`could not be ended (process ${tree.child.pid})`);
});

it("prints help into a closed pipe without complaint", async () => {
  const child = spawn(process.execPath, [UNDERSTUDY, "ui-preview", "--help"]);
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
});
