import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { scratchFolder, UNDERSTUDY } from "./bins.ts";
import { answersIn, batchText } from "./engine.ts";

export const until = (condition) => vi.waitUntil(condition, { timeout: 20_000, interval: 2 });

/** A client of the two files in a folder. */
export function filesIn(dir) {
  const [request, answer] = [join(dir, "robot_in.txt"), join(dir, "robot_out.txt")];
  const put = (text) => {
    writeFileSync(`${request}.draft`, text);
    renameSync(`${request}.draft`, request);
  };
  const take = async () => {
    await until(() => existsSync(answer));
    const text = readFileSync(answer, "utf8");
    rmSync(answer);
    return text;
  };
  const send = (text) => {
    put(text);
    return take();
  };
  return { dir, request, answer, put, take, send, batch: async (...all) => answersIn(await send(batchText(...all))) };
}

/** The built command, started in a folder and ready. */
export async function startGame(args, { dir = scratchFolder(), env = {} } = {}) {
  const child = spawn(process.execPath, [UNDERSTUDY, ...args], { cwd: dir, env: { ...process.env, ...env } });
  const exited = once(child, "close").then(([status]) => status);
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await exited;
  });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) child[stream].on("data", (data) => (output[stream] += data));
  await until(() => output.stderr.includes("All scenes loaded!") || child.exitCode !== null);
  return { ...filesIn(dir), child, exited, output };
}

/** Writes an app folder that lasts as long as the test. */
export function appFolder(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(folder, name), name.endsWith(".json") ? JSON.stringify(content) : content);
  }
  return folder;
}
