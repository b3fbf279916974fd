import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "../../index.ts";
import { packagePath } from "../../platform/package-path.ts";
import { inFolder } from "./engine-workloads.ts";
import { times } from "./host-workloads.ts";
import { appOf, assertFullScreenPng, library, RobotSubject, request, understudy } from "./subjects.ts";
import { timeRounds } from "./timing.ts";
import type { Workload } from "./workload.ts";

const ROUNDS = 5;
const VERSION_2 = packagePath("examples/plugins/ui-preview-2/plugin.mjs");
const FIND_AND_WAIT = packagePath("examples/plugins/find-and-wait/plugin.mjs");

const passesAllOn: Plugin = (use) => {
  use.command("*", async (request, next) => ({ ...(await next(request)) }));
  use.request("*", async (request, next) => ({ ...(await next(request)) }));
};

const reads = (count: number): string => `${times(count, (id) => `ID: ${id}\nCMD: windows\n`).join("---\n")}===\n`;

function onEngine(label: string, size: number, plugins: (string | Plugin)[], batchOf = reads, last = /OK/): Workload {
  return {
    label,
    size,
    async measure(count) {
      await using game = await (await library()).createEngine({ plugins });
      const batch = batchOf(count);
      return await timeRounds(ROUNDS, () => async () => assert.match((await game.send(batch)).slice(-300), last));
    },
  };
}

/** One of the rows changes before each request. */
function onHost(label: string, plugins: (string | Plugin)[], row: string, line: string): Workload {
  return {
    label,
    size: 10_000,
    async measure(count) {
      await using host = await (await library()).createHost({ plugins });
      await host.send(request("load", "A", `<div><each in="{rows}" as="row">${row}</each></div>`, ""));
      await host.send("show A");
      const rows = times(count, (index) => index / count);
      return await timeRounds(ROUNDS, (round) => {
        const model = request("model", "A", { rows: rows.with(round, 1) });
        return async () => {
          await host.send(model);
          assert.ok((await host.send(line)).endsWith("\nend\nok\n"));
        };
      });
    },
  };
}

const beforeTarget: Workload = {
  label: "plug-ins, in front of a target on the fast clock: requests that only read, all wrapped",
  size: 10_000,
  async measure(count) {
    const game = await RobotSubject.start({ ...appOf("<div/>", ""), "plugin.mjs": `export default ${passesAllOn}` });
    const flags = ["--target-dir", game.folder, "--plugin", join(game.folder, "plugin.mjs")];
    const relay = await RobotSubject.start({}, flags);
    return timeRounds(ROUNDS, () => async () => assert.match(await relay.send(reads(count)), /OK/)).finally(() =>
      Promise.all([relay.close(), game.close()]),
    );
  },
};

const gauge = (index: number) => `gauge ${(index % 48) * 40} ${Math.floor(index / 48) * 40} 40 40 0.5 0 #ffffff 1\n`;

const painting = inFolder(
  "plug-ins, `paint`: gauges",
  1000,
  (count) => ({ "frame.txt": `frame 0\n${times(count, gauge).join("")}end\nok\n` }),
  async (folder) => {
    await understudy(["paint", "frame.txt", "-o", "frame.png", "--plugin", VERSION_2], folder);
    assertFullScreenPng(readFileSync(join(folder, "frame.png")));
  },
);

const waiting = (polls: number): string => `ID: 1\nCMD: ui.wait\nNAME: Nobody\nTIMEOUT: ${polls * 100}\n===\n`;

export const PLUGIN_WORKLOADS: readonly Workload[] = [
  onEngine("plug-ins, library: requests in a batch, with none", 10_000, []),
  onEngine("plug-ins, library: requests in a batch, none of them wrapped", 10_000, [FIND_AND_WAIT]),
  onEngine("plug-ins, library: requests in a batch, all wrapped", 10_000, [passesAllOn]),
  onEngine("plug-ins, library: polls of one ui.wait", 1000, [FIND_AND_WAIT], waiting, /still not visible/),
  beforeTarget,
  onHost("plug-ins, library: texts in a changed frame, with none", [], "<p>{row}</p>", "frame"),
  onHost("plug-ins, library: texts in a changed frame, all wrapped", [passesAllOn], "<p>{row}</p>", "frame"),
  onHost("plug-ins, library: texts in a changed delta", [VERSION_2], "<p>{row}</p>", "delta"),
  onHost("plug-ins, library: gauges in a changed frame", [VERSION_2], '<gauge value="{row}"/>', "frame"),
  painting,
];
