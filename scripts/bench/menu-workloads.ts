import assert from "node:assert/strict";
import { onGame } from "./engine-workloads.ts";
import { appOf, batch, type Files } from "./subjects.ts";
import type { Workload } from "./workload.ts";

const LATEST = ["--dialect", "latest"];

/** A bar with one long menu. Running a line changes every caption, and so every name, if `renames` is set. */
const menuOf = (size: number, renames = false): Files =>
  appOf(
    `<div><menubar id="Bar"><menu caption="&amp;File"><each in="{range(${size})}" as="i">
       <menuitem on-click="set ran = ran + 1">Line {i${renames ? " + ran" : ""}}</menuitem></each></menu></menubar>
     <p id="Ran">{ran}</p></div>`,
    "",
    { ran: 0 },
  );

const EDIT_BOX = appOf(
  '<div><input id="Name" type="text" maxlength="100000" width="600" on-submit="set sent = event.value"/><p id="Sent" hidden>{sent}</p></div>',
  "",
  { sent: "" },
);

const OPEN = ["key.tap", "KEY: F", "MODS: alt"];
const tap = (key: string) => ["key.tap", `KEY: ${key}`];

function runningALine(label: string, app: (size: number) => Files, moves: (size: number) => string[][]): Workload {
  return onGame(
    label,
    10_000,
    app,
    async (game, size, round) => {
      const answers = await game.send(batch([OPEN, ...moves(size), tap("Enter"), ["ui.element", "NAME: Ran"]]));
      assert.ok(answers.includes(`caption: ${round + 1}`));
    },
    LATEST,
  );
}

export const MENU_WORKLOADS: readonly Workload[] = [
  runningALine("files: lines of a menu, opened and one run", menuOf, () => [tap("End")]),
  runningALine(
    "files: lines of a menu, all renamed by the one that is run",
    (size) => menuOf(size, true),
    () => [],
  ),
  runningALine("files: lines of a menu, a tenth of them passed with Down", menuOf, (size) =>
    Array(size / 10).fill(tap("Down")),
  ),
  onGame(
    "files: characters in an edit box, selected by a drag and replaced",
    10_000,
    () => EDIT_BOX,
    async (game, size, round) => {
      const requests = [
        ["cmd", `TEXT: Name.text=${"x".repeat(size)}`],
        ["mouse.down", "X: 10", "Y: 10"],
        ["mouse.move", "X: 1900", "Y: 10"],
        ["key.tap", "KEY: End", "MODS: shift", "HOLD: 500"],
        ["mouse.up"],
        ["key.tap", "KEY: A", "MODS: ctrl"],
        ["key.type", `TEXT: R${round}`],
        tap("Enter"),
        ["ui.element", "NAME: Sent"],
      ];
      assert.ok((await game.send(batch(requests))).includes(`caption: R${round}`));
    },
    LATEST,
  ),
  onGame(
    "files: characters in an edit box, a tenth of them passed with Left",
    10_000,
    () => EDIT_BOX,
    async (game, size) => {
      const start = [
        ["cmd", `TEXT: Name.text=${"x".repeat(size)}`],
        ["signal", "EVENT: UI\\SetFocus\\Name"],
        tap("End"),
      ];
      const moves = Array(size / 10).fill(tap("Left"));
      const end = [["key.type", "TEXT: y"], tap("Enter"), ["ui.element", "NAME: Sent"]];
      assert.ok((await game.send(batch([...start, ...moves, ...end]))).includes(`y${"x".repeat(size / 10)}`));
    },
    LATEST,
  ),
];
