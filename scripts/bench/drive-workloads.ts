import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { packagePath } from "../../platform/package-path.ts";
import { onGame } from "./engine-workloads.ts";
import { appOf, type RobotSubject, understudy } from "./subjects.ts";
import type { Workload } from "./workload.ts";

/** A counter above a scrolled list of that many buttons, each of which says that it was chosen. */
const listOf = (rows: number) =>
  appOf(
    `<div><button id="Add" on-click="set count = count + 1">Add one</button><p id="Count">{count} added</p><p id="Chosen">{chosen}</p>
      <scroll id="List" height="600"><each in="{range(${rows})}">
        <button id="Row{item}" on-click="set chosen = 'row ' + item">Row {item}</button>
      </each></scroll></div>`,
    "",
    { count: 0, chosen: "none" },
  );

const inGame = ({ folder }: RobotSubject, ...args: string[]): Promise<string> => understudy(args, folder);

/** Captures a client that clicks that many times, on whatever the expression `target` names for the click number `n`. */
async function captureClicks(game: RobotSubject, round: number, clicks: number, target: string): Promise<void> {
  const client = `import { RobotClient } from "${pathToFileURL(packagePath("dist/index.js"))}";
    const robot = new RobotClient();
    for (let n = 0; n < ${clicks}; n++) await robot.click(${target});`;
  const command = [process.execPath, "--input-type=module", "--eval", client];
  assert.match(await inGame(game, "capture", `.captured${round}`, "--", ...command), /\d+ reaction/);
}

const ENGINE = ["--dialect", "engine"];

export const DRIVE_WORKLOADS: readonly Workload[] = [
  onGame(
    "command line: elements, `drive look`",
    10_000,
    listOf,
    async (game) => assert.match(await inGame(game, "drive", "look"), /more below/),
    ENGINE,
  ),
  onGame(
    "command line: elements, `drive click` by caption",
    10_000,
    listOf,
    async (game) => assert.match(await inGame(game, "drive", "click", "Add one"), /~ label Count/),
    ENGINE,
  ),
  onGame(
    "command line: elements, `drive click` after scrolling",
    10_000,
    listOf,
    async (game, size, round) =>
      assert.match(await inGame(game, "drive", "click", `Row${round % 2 ? 0 : size - 1}`), /~ label Chosen/),
    ENGINE,
  ),
  onGame(
    "command line: elements, `diff`",
    10_000,
    listOf,
    async (game) => assert.match(await inGame(game, "diff", ".", "--geometry"), /matches/),
    ENGINE,
  ),
  onGame(
    "command line: elements, `capture` of 10 clicks",
    10_000,
    listOf,
    (game, _size, round) => captureClicks(game, round, 10, '"Add"'),
    ENGINE,
  ),
  onGame(
    "command line: clicks among 50 elements, `capture`",
    500,
    () => listOf(50),
    (game, size, round) => captureClicks(game, round, size, 'n % 2 ? "Add" : "Row" + (n % 15)'),
    ENGINE,
  ),
];
