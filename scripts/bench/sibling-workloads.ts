import assert from "node:assert/strict";
import type * as Library from "../../index.ts";
import { appOf, batch, library, removeFolder, scratchFolder } from "./subjects.ts";
import { median, timeRounds } from "./timing.ts";
import type { Workload } from "./workload.ts";

const ROUNDS = 7;

const each = <Item>(size: number, item: (index: number) => Item): Item[] =>
  Array.from({ length: size }, (_, index) => item(index));

const siblings = (size: number) =>
  appOf(
    `<div><row id="Holder" flex-wrap="wrap" width="1900" height="1000">
      <each in="{range(${size})}" as="i"><p id="Cell{i}" width="12" height="12">{i}</p></each></row></div>`,
    "",
    {},
  );

/** Sends one batch to a fresh game of N siblings. Its last request reads the UI, so the layout is timed too. */
function amongSiblings(label: string, requests: (size: number) => string[][], expected: string): Workload {
  async function measure(size: number): Promise<number> {
    const app = scratchFolder(siblings(size));
    const text = batch([...requests(size), ["ui.element", "NAME: Cell9"]]);
    const { createEngine } = await library();
    const game = await createEngine({ app, virtual: true });
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      await game.reset();
      const start = performance.now();
      const answers = await game.send(text);
      times.push(performance.now() - start);
      assert.ok(answers.includes(expected) && !answers.includes("STATUS: ERROR"));
    }
    await game.dispose();
    removeFolder(app);
    return median(times.slice(2));
  }
  return { label: `library: siblings, ${label}`, size: 10_000, measure };
}

const inOneCmd = (statement: (index: number) => string) => (size: number) => [
  ["cmd", `TEXT: ${each(size, statement).join(";")}`],
];
const pointAt = (index: number) => [`X: ${(index % 158) * 12 + 5}`, `Y: ${Math.floor(index / 158) * 12 + 5}`];

/** Starting or resetting an engine should cost less than answering this. */
const READING = batch(each(1000, () => ["ui.element", "NAME: Clicks"]));

function onDemo(label: string, work: (game: Library.TestEngine) => Promise<unknown>): Workload {
  async function measure(size: number): Promise<number> {
    const game = await (await library()).createEngine();
    const repeated = async () => {
      for (let count = 0; count < size; count++) await work(game);
    };
    return timeRounds(ROUNDS, () => repeated).finally(() => game.dispose());
  }
  return { label: `library: times, ${label}`, size: 100, measure };
}

export const SIBLING_WORKLOADS: readonly Workload[] = [
  amongSiblings(
    "a `ui.hittest` on each",
    (size) => each(size, (index) => ["ui.hittest", ...pointAt(index)]),
    "hit: Cell9\n",
  ),
  amongSiblings(
    "a `mouse.move` onto each",
    (size) => each(size, (index) => ["mouse.move", ...pointAt(index)]),
    "under: Cell9\n",
  ),
  amongSiblings(
    "`cmd` creates as many",
    inOneCmd((index) => `UseParent Holder;Create UILabel New${index}`),
    "name: Cell9",
  ),
  amongSiblings(
    "`cmd` moves each",
    inOneCmd((index) => `Cell${index}.x=Cell${index}.x+1`),
    "position: 109,0",
  ),
  amongSiblings(
    "a `cmd` for each moves it",
    (size) => each(size, (index) => ["cmd", `TEXT: Cell${index}.y=7`]),
    "position: 108,7",
  ),
  amongSiblings(
    "`cmd` hides each",
    inOneCmd((index) => `Cell${index}.visible=false`),
    "visible: false",
  ),
  amongSiblings(
    "`cmd` writes and reads each",
    inOneCmd((index) => `Cell${index}.caption=A;Cell${index}.caption?`),
    "caption: A",
  ),
  onDemo("`createEngine` on the demo and `dispose`", async () => (await (await library()).createEngine()).dispose()),
  onDemo("`reset` of the demo", (game) => game.reset()),
  onDemo("1,000 `ui.element` on the demo", async (game) => assert.match(await game.send(READING), /name: Clicks/)),
];
