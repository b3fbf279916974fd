import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { GRID_LSS, GRID_TEMPLATE, Grid } from "./grid.ts";
import { times } from "./host-workloads.ts";
import { gridRequests } from "./ours.ts";
import { removeFolder, request, scratchFolder, UNDERSTUDY } from "./subjects.ts";
import { timeRounds } from "./timing.ts";
import type { Workload } from "./workload.ts";

const ROUNDS = 3;
const STUDIO = ["--protocol", "ui-preview"];
/** One of these runs only waits, and a script that plays a file cannot ride out the other two. */
const STUDIO_MATRIX = [...STUDIO, "--matrix", "--skip", "stall,hello-v2,die-mid-frame"];

/** Times the whole of `exec`, whose command is a shell script beside the file `story`. */
function underExec(
  label: string,
  size: number,
  flags: readonly string[],
  make: (size: number) => [script: string, story: string[]],
): Workload {
  return {
    label,
    size,
    async measure(count) {
      const [script, story] = make(count);
      const cwd = scratchFolder({ story: `${story.join("\n")}\n` });
      const [node = "", ...bin] = UNDERSTUDY;
      const ms = await timeRounds(ROUNDS, () => async () => {
        const run = spawnSync(node, [...bin, "exec", ...flags, "--", "sh", "-ec", script], { cwd, encoding: "utf8" });
        assert.equal(run.status, 0, run.stdout + run.stderr);
      });
      removeFolder(cwd);
      return ms;
    },
  };
}

const PLAY = "ludic-ui-preview <story 2>/dev/null | tail -n 1 | grep -qx ok";

function changingFrames(elements: number, frames: number): string[] {
  const grid = new Grid(elements);
  const change = (round: number) => request("model", "Grid", { groups: grid.changed(round, grid.cellCount) });
  return ["hello", ...gridRequests(grid), ...times(frames, (round) => [change(round), "frame"]).flat()];
}

function manyClasses(count: number): string[] {
  const sheets = times(count, (index) => request("file", `ui/${index}.lss`, GRID_LSS));
  const loads = times(count, (index) =>
    request("load", `C${index}`, GRID_TEMPLATE, `@import "${index}.lss";`, "ui/C.xml", "ui/C.lss"),
  );
  return ["hello", ...sheets, ...loads];
}

const LINTED = [...STUDIO, "--lint", "fail"];

export const EXEC_WORKLOADS: readonly Workload[] = [
  underExec("exec, a studio: elements, in 10 changed frames with lint", 10_000, LINTED, (count) => [
    PLAY,
    changingFrames(count, 10),
  ]),
  underExec("exec, a studio: changed frames of 50 elements, with lint", 5000, LINTED, (count) => [
    PLAY,
    changingFrames(50, count),
  ]),
  underExec("exec, a studio: classes and their sheets, with lint", 2000, LINTED, (count) => [PLAY, manyClasses(count)]),
  underExec("exec, a studio: hosts started in turn", 30, LINTED, (count) => [
    times(count, () => PLAY).join("\n"),
    changingFrames(50, 1),
  ]),
  underExec("exec --matrix, a studio: changed frames of 50 elements", 500, STUDIO_MATRIX, (count) => [
    PLAY,
    changingFrames(50, count),
  ]),
  underExec(
    "exec --matrix, a Robot client: requests in a batch",
    10_000,
    ["--matrix", "--clock", "fast", "--skip", "slow-start,late-scenes"],
    (count) => [
      'cp story "$ROBOT_DIR/robot_in.txt"; until grep -qs "^ID: last" "$ROBOT_DIR/robot_out.txt"; do sleep 0.01; done',
      [...times(count, (id) => `ID: ${id}\nCMD: ui.element\nNAME: OkButton\n---`), "ID: last\nCMD: scenes\n==="],
    ],
  ),
];
