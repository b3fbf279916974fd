import { createEngine } from "understudy";
import { expect, it, onTestFailed, onTestFinished } from "vitest";

// Each test gets a fresh demo game. Pass `app: "my-game"` for a fake of your own.
async function startGame() {
  const game = await createEngine({ journal: true, trace: true, lint: true });
  onTestFinished(() => game.dispose());
  // Open this file in a browser to see what the test saw.
  onTestFailed(({ task }) => game.saveTrace(`traces/${task.name.replace(/[^\p{L}\d]+/gu, "-")}.html`));
  return game;
}

it("saves the driver's name with Ctrl+S", async () => {
  const { client } = await startGame();
  await client.fill("NameEdit", "Player 1");
  await client.press("Ctrl+S");
  expect((await client.element("Status")).caption).toBe("Saved Player 1");
});

it("holds the throttle for a minute, in no time", async () => {
  const { client } = await startGame();
  await client.click("RaceButton");
  await client.waitForScene("Race");
  await client.press("Up", { holdMs: 60_000 });
  const { lines } = await client.send("car.state");
  expect(Number(lines[1]?.replace("metres: ", ""))).toBeGreaterThan(4000);
});

it("sees in the journal what the protocol cannot show", async () => {
  const game = await startGame();
  await game.client.click("OkButton");
  expect(game.journal.ofType("click")).toMatchObject([{ element: "OkButton" }]);
});

it("is told of a misspelt name", async () => {
  const game = await startGame();
  await game.send("ID: 1\nCMD: ui.element\nNAME: OkButon\n===\n");
  expect(game.findings).toEqual([
    { rule: "misspelt-element", message: "there is no element OkButon; did you mean OkButton?" },
  ]);
});

it("gets an error when a window closes under a click", async () => {
  const game = await startGame();
  await game.client.click("PitButton");
  game.setFault("window-closes=Pit");
  await expect(game.client.click("BoxButton", { window: "Pit" })).rejects.toThrow("window closed");
});
