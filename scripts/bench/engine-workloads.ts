import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { GRID_LSS, Grid, writtenGrid } from "./grid.ts";
import { CLICKING, gridApp } from "./ours.ts";
import {
  appOf,
  assertFullScreenPng,
  batch,
  type Files,
  library,
  RobotSubject,
  removeFolder,
  scratchFolder,
  UNDERSTUDY,
  understudy,
} from "./subjects.ts";
import { timeRounds } from "./timing.ts";
import type { Workload } from "./workload.ts";

const ROUNDS = 11;
const gridOf = (size: number): Files => gridApp(new Grid(size));
const countIn = (text: string, piece: string): number => text.split(piece).length - 1;

type Work<Subject> = (subject: Subject, size: number, round: number) => Promise<void>;

export function onGame(
  label: string,
  size: number,
  app: (size: number) => Files,
  work: Work<RobotSubject>,
  flags: readonly string[] = [],
): Workload {
  const measure = async (count: number): Promise<number> => {
    const game = await RobotSubject.start(app(count), ["--clock", "fast", ...flags]);
    return timeRounds(ROUNDS, (round) => () => work(game, count, round)).finally(() => game.close());
  };
  return { label, size, measure };
}

export function inFolder(label: string, size: number, files: (size: number) => Files, work: Work<string>): Workload {
  const measure = (count: number): Promise<number> => {
    const folder = scratchFolder(files(count));
    return timeRounds(ROUNDS, (round) => () => work(folder, count, round)).finally(() => removeFolder(folder));
  };
  return { label, size, measure };
}

const FORM = appOf(
  '<div><input id="Name" type="text" maxlength="1000" width="600" on-change="set typed = event.value"/><p id="Echo">{typed}</p></div>',
  "",
  { typed: "" },
);
const writtenOut = (size: number): Files => ({ "Grid.xml": writtenGrid(size), "Grid.lss": GRID_LSS });

export const ENGINE_WORKLOADS: readonly Workload[] = [
  onGame("files: elements, `ui.tree`", 10_000, gridOf, async (game, size) => {
    assert.equal(countIn(await game.send(batch([["ui.tree"]])), "UI: "), size);
  }),
  onGame(
    "files: `ui.element` requests in one batch",
    10_000,
    () => gridOf(1000),
    async (game, size) => {
      const answers = await game.send(
        batch(Array.from({ length: size }, (_, index) => ["ui.element", `NAME: Cell${index % 900}`])),
      );
      assert.equal(countIn(answers, "STATUS: OK"), size);
    },
  ),
  onGame(
    "files: `mouse.move` requests in one batch",
    10_000,
    () => gridOf(1000),
    async (game, size) => {
      const answers = await game.send(
        batch(
          Array.from({ length: size }, (_, index) => ["mouse.move", `X: ${(index * 37) % 1900}`, `Y: ${index % 900}`]),
        ),
      );
      assert.equal(countIn(answers, "state: done"), size);
    },
  ),
  onGame(
    "files: `cmd` requests in one batch, each writing another caption",
    1000,
    gridOf,
    async (game, size, round) => {
      const writes = Array.from({ length: size * 0.9 }, (_, index) => ["cmd", `TEXT: Cell${index}.caption=R${round}`]);
      assert.ok((await game.send(batch([...writes, ["ui.element", "NAME: Cell9"]]))).includes(`caption: R${round}`));
    },
  ),
  onGame(
    "files: characters of a `key.type`",
    1000,
    () => FORM,
    async (game, size, round) => {
      const text = String(round % 10).repeat(size);
      const clear = [
        ["mouse.click", "X: 10", "Y: 10"],
        ["key.tap", "KEY: A", "MODS: ctrl"],
        ["key.tap", "KEY: Delete"],
      ];
      assert.ok(
        (await game.send(batch([...clear, ["key.type", `TEXT: ${text}`], ["ui.element", "NAME: Echo"]]))).includes(
          `caption: ${text}`,
        ),
      );
    },
  ),
  onGame(
    "HTTP: elements, a click and `ui.element`",
    10_000,
    gridOf,
    async (game, _, round) => {
      const reply = await fetch(new URL("api/batch", game.inspectorAddress), {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify({ text: CLICKING }),
      });
      assert.ok((await reply.text()).includes(`caption: Clicks ${round + 1}`));
    },
    ["--inspect"],
  ),
  onGame(
    "HTTP: elements, the page's tree",
    10_000,
    gridOf,
    async (game) => {
      assert.ok((await (await fetch(new URL("api/tree", game.inspectorAddress))).text()).includes("Cell1"));
    },
    ["--inspect"],
  ),
  {
    label: "files: elements, `robot` started, asked once and ended",
    size: 1000,
    measure(size) {
      const app = gridOf(size);
      return timeRounds(ROUNDS, () => async () => (await RobotSubject.start(app)).close());
    },
  },
  {
    label: "library: elements, `createEngine` and a click",
    size: 10_000,
    async measure(size) {
      const { createEngine } = await library();
      const app = scratchFolder(gridOf(size));
      return timeRounds(ROUNDS, () => async () => {
        const game = await createEngine({ app, virtual: true });
        assert.ok((await game.send(CLICKING)).includes("caption: Clicks 1"));
        await game.dispose();
      }).finally(() => removeFolder(app));
    },
  },
  onGame("command line: elements, `capture`", 10_000, gridOf, async (game, size, round) => {
    await understudy(["capture", `captured${round}`], game.folder);
    assert.ok(countIn(readFileSync(join(game.folder, `captured${round}`, "Main.xml"), "utf8"), "\n") >= size);
  }),
  inFolder("command line: elements, `render`", 10_000, writtenOut, async (folder) => {
    await understudy(["render", "Grid.xml", "-o", "grid.png"], folder);
    assertFullScreenPng(readFileSync(join(folder, "grid.png")));
  }),
  inFolder("command line: elements, `check`", 10_000, writtenOut, async (folder) => {
    assert.equal(await understudy(["check", "."], folder), "");
  }),
  inFolder("command line: elements, `exec` of one `ask`", 10_000, gridOf, async (folder) => {
    const output = await understudy(
      ["exec", "--app", ".", "--clock", "fast", "--", ...UNDERSTUDY, "ask", "ui.element", "NAME=Cell1"],
      folder,
    );
    assert.ok(output.includes("Cell 1"));
  }),
];
