import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, it, onTestFinished } from "vitest";
import { readTrace, traceIn, tracePath } from "../kit/trace/support.ts";
import { LUDIC_UI_PREVIEW, scratchFolder, UNDERSTUDY, understudy } from "../support/bins.ts";
import { startGame, until } from "../support/engine-process.ts";
import { apiAt, PILL, sizeOf } from "./support.ts";

const ADDRESS = /http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\//;

async function apiOf(output) {
  await until(() => ADDRESS.test(output.stderr));
  return apiAt(ADDRESS.exec(output.stderr)[0]);
}

it("robot --inspect serves the engine that the two files reach, before and after a reset", async () => {
  const game = await startGame(["robot", "--clock", "fast", "--inspect"]);
  const api = await apiOf(game.output);
  expect(await (await fetch(api.address)).text()).toContain("page.js");
  for (const run of [1, 2]) {
    await game.send("ID: 1\nCMD: input.mode\nMODE: virtual\n===\n");
    expect(await api.get("state")).toMatchObject({ run, windows: [{ mode: "virtual" }] });
    expect(await api.post("reset")).toMatchObject({ windows: [{ mode: "physical" }] });
  }
  expect(game.output.stdout).toBe("");

  const second = understudy(["robot", "--inspect", new URL(api.address).port], {
    cwd: scratchFolder(),
    timeout: 20_000,
  });
  expect([second.status, second.stderr]).toEqual([2, expect.stringContaining("address already in use")]);
});

it("ui-preview --inspect keeps stdout for the studio, and ends with stdin while a connection is open", async () => {
  const child = spawn(process.execPath, [LUDIC_UI_PREVIEW, "--inspect"]);
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) child[stream].on("data", (data) => (output[stream] += data));
  const input = `${PILL.join("\n")}\n`;
  child.stdin.write(input);
  const api = await apiOf(output);
  await until(() => output.stdout.includes("end\n"));
  expect(sizeOf(await api.png())).toEqual([400, 200]);
  await api.post("batch", { lines: ["tree"] });

  child.stdin.end();
  expect(await once(child, "close")).toEqual([0, null]);
  expect(output.stdout).toBe(understudy(["ui-preview"], { input }).stdout);
});

it("exec --inspect serves while its command runs, and passes that command's status on", async () => {
  const child = spawn(process.execPath, [UNDERSTUDY, "exec", "--inspect", "--", "sh", "-c", "read -r line; exit 3"]);
  onTestFinished(() => void child.kill());
  const output = { stderr: "" };
  child.stderr.on("data", (data) => (output.stderr += data));
  expect(await (await apiOf(output)).get("state")).toMatchObject({ status: 200, kind: "engine" });
  child.stdin.end("\n");
  expect(await once(child, "close")).toEqual([3, null]);
});

it("exec --trace leaves the run so far when a signal ends it", async () => {
  const trace = tracePath();
  const client = `"${process.execPath}" "${UNDERSTUDY}" ask ui.element NAME=Nobody; exec sleep 60`;
  const child = spawn(process.execPath, [UNDERSTUDY, "exec", "--trace", trace, "--", "sh", "-c", client]);
  onTestFinished(() => void child.kill());
  await Promise.race([once(child.stdout, "data"), once(child.stderr, "data")]);
  child.kill("SIGTERM");
  await once(child, "exit");
  const { requests } = await readTrace(traceIn(trace));
  expect(requests.map(({ text, outcome }) => [text, outcome])).toContainEqual(["ui.element NAME=Nobody", "ERROR"]);
});
