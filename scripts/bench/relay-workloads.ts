import assert from "node:assert/strict";
import { Grid } from "./grid.ts";
import { CLICKING, gridApp, gridRequests } from "./ours.ts";
import { PreviewSubject, RobotSubject, request, UNDERSTUDY } from "./subjects.ts";
import { timeRounds } from "./timing.ts";
import type { Workload } from "./workload.ts";

const ROUNDS = 41;
const UNDERSTUDY_IN_A_SHELL = UNDERSTUDY.map((word) => `"${word}"`).join(" ");

/** The work of two headline measures, with a relay between the client and our own engine. */
export const RELAY_WORKLOADS: readonly Workload[] = [
  {
    label: "relay: elements, one text changed",
    size: 10_000,
    async measure(count) {
      const grid = new Grid(count);
      const host = new PreviewSubject(["--target", `${UNDERSTUDY_IN_A_SHELL} ui-preview`]);
      await host.send(gridRequests(grid));
      return timeRounds(ROUNDS, (round) => {
        const lines = [request("model", "Grid", { groups: grid.changed(round, 1) }), "frame"];
        return async () => assert.ok((await host.send(lines)).length > count);
      }).finally(() => host.close());
    },
  },
  {
    label: "relay: elements, click and read back",
    size: 10_000,
    async measure(count) {
      const game = await RobotSubject.start(gridApp(new Grid(count)));
      const relay = await RobotSubject.start({}, ["--target-dir", game.folder]);
      return timeRounds(ROUNDS, (round) => async () => {
        assert.ok((await relay.send(CLICKING)).includes(`caption: Clicks ${round + 1}\n`));
      }).finally(() => Promise.all([relay.close(), game.close()]));
    },
  },
];
