import { spawnSync } from "node:child_process";
import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { RobotClient } from "../../../index.ts";
import { scratchFolder } from "../../support/bins.ts";

/** A client whose game gives each request the same body, last request first, as the real engine does on Windows. */
function answering(body = "") {
  const batches = [];
  const exchange = (batch) => {
    batches.push(batch);
    const blocks = [...batch.matchAll(/^ID: (.*)$/gm)].map(
      ([, id]) => `ID: ${id}\nSTATUS: OK\n${body.replace("$ID", id)}===\n`,
    );
    return `\uFEFF${blocks.reverse().join("").replaceAll("\n", "\r\n")}`;
  };
  return { robot: new RobotClient({ exchange }), batches };
}

it("writes a batch, and matches answers by ID", async () => {
  const { robot, batches } = answering("pixel: $ID,0\ncolor: 204060\n");
  const results = await robot.batch([
    ["pixel", { x: 1, y: 2 }],
    ["pixel", { x: 3, y: 4, space: "client" }],
  ]);
  expect(batches).toEqual(["ID: 1\nCMD: pixel\nX: 1\nY: 2\n---\nID: 2\nCMD: pixel\nX: 3\nY: 4\nSPACE: client\n===\n"]);
  expect(results).toEqual([1, 2].map((x) => ({ pixel: { x, y: 0 }, color: "00204060" })));
});

it("leaves ACTIVE_ONLY out rather than say no", async () => {
  const { robot, batches } = answering();
  await robot.batch([
    ["scenes", { activeOnly: false }],
    ["scenes", { activeOnly: true }],
  ]);
  expect(batches).toEqual(["ID: 1\nCMD: scenes\n---\nID: 2\nCMD: scenes\nACTIVE_ONLY: yes\n===\n"]);
});

it("lets no text add a line or a request", async () => {
  const text = fc
    .array(fc.constantFrom("\n", "\r", "---", "===", "CMD", "id", ":", "#", " ", "a"))
    .map((parts) => parts.join(""));
  const property = fc.asyncProperty(text, text, text, async (command, key, value) => {
    const { robot, batches } = answering();
    const refusal = await robot.send(command, { [key]: value }).then(
      () => undefined,
      (error) => error.name,
    );
    if (refusal) {
      expect([refusal, batches]).toEqual(["ClientError", []]);
      return;
    }
    const lines = batches[0].split(/\r\n?|\n/);
    expect(lines).toHaveLength(5);
    expect(lines[2]).not.toMatch(/^[^a-z]*(id|cmd)\s*:/i);
  });
  await fc.assert(property, { seed: 5, numRuns: 300 });
});

it("refuses a text whose end spaces the game would drop", async () => {
  await expect(answering().robot.request("key.type", { text: "a " })).rejects.toThrow("would drop the space");
});

it("reads a caption of several lines, whatever they look like", async () => {
  const caption = 'one "1"\n===\nparent: Nobody\n';
  const tree = `UI: A [B] -1,2 3x4 hidden enabled caption="${caption}"\n  UI: a [b] c [D] 0,0 0x0 visible disabled\n`;
  expect(await answering(tree).robot.tree()).toEqual([
    { indent: 0, name: "A", class: "B", x: -1, y: 2, width: 3, height: 4, visible: false, enabled: true, caption },
    {
      indent: 2,
      name: "a [b] c",
      class: "D",
      x: 0,
      y: 0,
      width: 0,
      height: 0,
      visible: true,
      enabled: false,
      caption: "",
    },
  ]);
});

it("reads the comma key among the held keys", async () => {
  const state =
    "window: main\nmode: virtual\nposition: outside\nbuttons: none\nunder: (none)\nfocus: (none)\nqueued: 0\nframe: 1\n";
  const { keys } = await answering(`${state}keys: S,,,LCtrl\n`).robot.request("input.state");
  expect(keys).toEqual([",", "LCtrl", "S"]);
});

it.each([
  ["", "windows: the game answered 0 of 1 requests"],
  ["ID: 1\nSTATUS: OK\nWINDOW: 0\n", "has no closing ==="],
  ["hello\n===\n", "should start with ID and STATUS"],
  ["ID: 1\nSTATUS: OK\nWINDOW: 0\n===\n", 'the answer has no "clientWidth" field'],
  ["ID: 1\nSTATUS: OK\nWINDOW: 0\n  windowWidth: wide\n===\n", 'not "wide"'],
  [new Promise(() => {}), "windows: no answer within 20 ms"],
])("gives a clear error for the broken answer %j", async (answer, message) => {
  await expect(new RobotClient({ exchange: () => answer, timeoutMs: 20 }).request("windows")).rejects.toThrow(message);
});

it("waits for another client's turn, but not for a dead one's", async () => {
  const dir = scratchFolder();
  const robot = new RobotClient({ dir, timeoutMs: 30 });
  writeFileSync(join(dir, "robot_in.lock"), String(process.pid));
  await expect(robot.scenes()).rejects.toThrow("another client holds");
  utimesSync(join(dir, "robot_in.lock"), 0, 0);
  await expect(robot.scenes()).rejects.toThrow("nothing took");
  writeFileSync(join(dir, "robot_in.lock"), String(spawnSync(process.execPath, ["-v"]).pid));
  await expect(robot.scenes()).rejects.toThrow("nothing took");
  await robot.close();
});
