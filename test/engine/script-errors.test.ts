import { expect, it } from "vitest";
import { launchEngine } from "../../engine/node/launch.ts";
import { batchText } from "../support/engine.ts";
import { appFolder, startGame, until } from "../support/engine-process.ts";

function scripted(...lines) {
  return appFolder({
    "app.json": { windows: [{ scenes: [{ name: "Menu" }] }], script: "game.mjs" },
    "Menu.xml": '<div><button id="Go" on-click="save()"/></div>',
    "game.mjs": ["export default function (game) {", ...lines, "}"].join("\n"),
  });
}

it("goes on when the script's timers, promises and async handlers throw, and names each one's line", async () => {
  const game = await startGame([
    "robot",
    "--clock=fast",
    scripted(
      'setTimeout(() => { throw new Error("late"); }, 10);',
      'Promise.resolve().then(() => { throw new Error("forgotten"); });',
      'game.answer("save", async () => { throw new Error("full"); });',
      'game.onSignal("Ping", async () => { throw new Error("deaf"); });',
      'setTimeout(() => { throw "bare"; }, 10);',
    ),
  ]);
  await game.batch("signal EVENT=UI\\Click\\Go", "signal EVENT=Ping", "fps METRICS=yes N=2");
  await until(() => game.output.stderr.match(/threw/g)?.length === 5);
  expect(game.output.stderr.match(/game\.mjs.*/g).sort()).toEqual([
    "game.mjs: the script threw: bare",
    "game.mjs:2:26: the script threw: late",
    "game.mjs:3:38: the script threw: forgotten",
    "game.mjs:4:41: the answer to save() threw: full",
    "game.mjs:5:43: a listener of Ping threw: deaf",
  ]);
  expect(await game.batch("fps")).toMatchObject([{ STATUS: "OK" }]);
});

it("names the line at which the script fails to start", async () => {
  const app = scripted("", 'game.scene("Mneu");');
  await expect(launchEngine({ app })).rejects.toThrow(/cannot run game\.mjs:3:\d+: scene not found: Mneu/);
});

it("names the line of a mistake in the script's syntax", async () => {
  const game = await startGame(["robot", scripted("", "let x = ;")]);
  expect([await game.exited, game.output.stderr]).toEqual([2, expect.stringContaining("cannot run game.mjs:3:9: ")]);
});

it.each([
  ['game.scene("Menu").handle({ onFram() {} });', "a scene has no handler onFram; did you mean onFrame?"],
  ['game.registerCommand("UI.Tree", () => {});', "the command name UI.Tree is taken"],
  ['game.registerCommand("understudy.reset", () => {});', "the command name understudy.reset is taken"],
])("refuses to start with %s", async (line, message) => {
  const failure = await launchEngine({ app: scripted(line) }).catch((error) => error.message);
  expect(failure.replace(/game\.mjs:2:\d+/, "PLACE")).toContain(`cannot run PLACE: ${message}`);
});

it("takes a slip in a command's handler for a mistake, and what it throws on purpose only for its answer", async () => {
  const problems = [];
  const app = scripted(
    'game.registerCommand("slip", (request) => request.params.X);',
    'game.registerCommand("refuse", () => { throw new TypeError("X should be a number"); });',
  );
  const { engine, stop } = await launchEngine({ app, onProblem: ({ message }) => problems.push(message) });
  expect(engine.send(batchText("slip", "refuse")).match(/STATUS: ERROR/g)).toHaveLength(2);
  stop();
  expect(problems).toEqual([expect.stringMatching(/^game\.mjs:2:\d+: the command slip threw: Cannot read/)]);
});
