import { expect, it } from "vitest";
import { launchEngine } from "../../engine/node/launch.ts";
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
