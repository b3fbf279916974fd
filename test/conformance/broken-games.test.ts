import { expect, it } from "vitest";
import { robotScriptFormat } from "../../conformance/suite/robot/read-script.ts";
import { builtInCases, failures } from "./support/suites.ts";
import { alteredGame } from "./support/wrappers.ts";

const misreads = (pattern, text) => ({ request: (batch) => batch.replace(pattern, text) });
const rewrites = (pattern, text) => ({ answer: (file) => file.replace(pattern, text) });
const blocksOf = (file) => file.split(/(?<=^===\r?\n)/m);

/** What is wrong with the game, how, and a case that must notice. */
const BROKEN = [
  [
    "answers in request order",
    { answer: (file) => blocksOf(file).sort().join("") },
    "any-game/files/postponed-answers-come-last",
  ],
  ["answers only the first request", { answer: (file) => blocksOf(file)[0] }, "any-game/files/batches-and-blocks"],
  ["leaves out MSG", rewrites(/^MSG: .*\r?\n/gm, ""), "any-game/commands/required-parameters"],
  ["reads no CR line ends", misreads(/\r(?!\n)(?!===)(?!$)/g, " "), "any-game/files/line-ends-of-requests"],
  ["takes a half-written file", misreads(/(?<!===\n)$/, "===\n"), "any-game/files/request-waits-for-its-end-mark"],
  [
    "collapses a click into one operation",
    rewrites(/^ticket: 8\b/m, "ticket: 6"),
    "any-game/input/operations-and-tickets",
  ],
  ["never waits for input", misreads(/^CMD: mouse\.\w+$/gm, "$&\nWAIT: no"), "any-game/input/one-operation-a-frame"],
  ["always waits for input", misreads(/^WAIT: no$/gm, ""), "any-game/input/wait-no-only-queues"],
  ["lets input leak between windows", misreads(/^WINDOW: TOOLS$/gm, ""), "app/windows/each-has-its-own-input"],
  ["clicks with any button", misreads(/^BUTTON: .*/gm, ""), "app/mouse/what-clicks"],
  ["takes client pixels for canvas ones", misreads(/^SPACE: client$/gm, ""), "app/mouse/client-space"],
  ["rounds ties up", rewrites("position: 100,50", "position: 101,51"), "app/mouse/client-ties-go-to-even"],
  ["turns the wheel the wrong way", misreads(/^DELTA: -/gm, "DELTA: "), "app/mouse/wheel-goes-to-the-control"],
  ["clicks on reset", misreads("CMD: input.reset", "CMD: mouse.up"), "app/mouse/reset-cancels-a-press"],
  ["ignores HOLD", misreads(/^HOLD: .*/gm, ""), "app/keys/hold-keeps-the-key-down"],
  ["sorts modifiers", misreads("ctrl+rshift", "rshift+ctrl"), "app/keys/modifiers-wrap-the-key"],
  ["mixes up two keys", misreads("KEY: PageUp", "KEY: PageDown"), "any-game/keys/every-key-name"],
  ["types only ASCII", misreads(/[^\0-\x7f]/g, "?"), "app/keys/typing-and-a-hot-key"],
  ["ignores DEPTH", misreads(/^DEPTH: .*/gm, ""), "app/ui/tree-lines"],
  ["drops a signal's tag", misreads(/^TAG: .*/gm, ""), "app/commands/signal-carries-its-tag"],
  ["swaps red and blue", rewrites(/(color: FF)(..)(..)(..)/g, "$1$4$3$2"), "app/readback/pixel-colours"],
  [
    "saves another region than it reports",
    {
      request: (batch) => batch.replace("X: 20\n", "X: 21\n"),
      answer: (file) => file.replace("pixelRect: 42,", "pixelRect: 40,"),
    },
    "app/readback/crop-matches-an-element",
  ],
];

const cases = builtInCases(robotScriptFormat, "spec");

it.each(BROKEN)("fails a game that %s", async (_, fault, name) => {
  const witness = cases.filter((testCase) => testCase.name === name);
  expect(await failures(witness, alteredGame(fault))).toEqual([name]);
});

it("passes those cases through a wrapper that changes nothing", async () => {
  const witnesses = cases.filter(({ name }) => BROKEN.some((row) => row[2] === name));
  const game = alteredGame({});
  expect(await failures(witnesses, game)).toEqual([]);
});

it.each([
  ["spec", "engine"],
  ["engine", "spec"],
  ["latest", "engine"],
])("fails, on the rows in which %s differs from it, a game of the %s dialect", async (dialect, other) => {
  const rowsOf = (each) => builtInCases(robotScriptFormat, each, ["dialects/"]);
  const shared = rowsOf(other).map(({ name }) => name);
  // The dialects write an opaque colour alike, and the frame is opaque.
  const rows = rowsOf(dialect).filter(({ name }) => !shared.includes(name) && !name.includes("colour"));
  expect(rows.length).toBeGreaterThan(4);
  // One of them waits for an answer that never comes.
  const failed = await failures(rows, alteredGame({}, other), 2000);
  expect(failed).toEqual(rows.map(({ name }) => name));
});
