import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Driver } from "../../../client/drive/driver.ts";
import { createEngine, RobotClient } from "../../../index.ts";
import { scratchFolder } from "../../support/bins.ts";
import { runCommand } from "../../support/command.ts";
import { appFolder, DIALECTS, startGame } from "../game.ts";

async function driver(options = {}) {
  const game = await startGame(options);
  const run = (...args) => runCommand("drive", ...args, "--dir", game.dir);
  const drive = async (...args) => {
    const { status, stdout, stderr } = await run(...args);
    expect(status, stderr).toBe(0);
    return stdout;
  };
  return { ...game, run, drive };
}

describe.each(DIALECTS)("in the %s dialect", (dialect) => {
  it("prints what each step changed, and leaves the mode as it was", async () => {
    const { drive, robot } = await driver({ dialect });
    await drive("fill", "NameEdit", "Ada");
    expect(await drive("click", "Save driver")).toBe(
      '~ label Status "Enter a name and press Ready" -> "Saved Ada"\nfocus SaveButton\n',
    );
    expect(await drive("click", "Settings")).toMatch(/^- scene TMainScene\n\+ scene Settings\n {2}label SettingsTitle/);
    expect(await drive("select", "QualityCombo", "Low")).toContain('~ combo QualityCombo "High" -> "Low"');
    expect(await drive("select", "Gearbox", "Manual")).toContain("manual gearbox");
    expect(await drive("wait", "LastControl")).toContain('+ label LastControl "Tab: next control"');
    expect((await robot.request("input.state")).mode).toBe("physical");
    await robot.request("input.mode", { mode: "virtual" });
    expect(await drive("press", "Escape")).toContain("- scene Settings\n");
    expect((await robot.request("input.state")).mode).toBe("virtual");
  });

  it("outlines only what can be seen, with the dialog first", async () => {
    const { drive } = await driver({ dialect });
    expect(await drive("look")).not.toMatch(/CheatButton|Settings\n|QuitYes/);
    await drive("click", "Quit");
    expect(await drive("look")).toMatch(
      /^scene ConfirmQuit \(modal dialog\)\n {2}box QuitDialog\n.*\nscene TMainScene \(blocked by ConfirmQuit\)\n/s,
    );
    expect(await drive("click", "Stay")).toBe("- scene ConfirmQuit\n");
    await drive("wait", "ConfirmQuit", "--gone");
  });
});

it("works in another window, up to closing it", async () => {
  const { drive, run } = await driver();
  await drive("click", "Pit wall");
  expect((await run("click", "BoxButton")).stderr).toContain("it is in another window");
  expect(await drive("look", "--window", "Pit")).toContain('button BoxButton "Box this lap"');
  expect(await drive("--window", "Pit", "click", "Box this lap")).toContain('"PIT STOPS: 0" -> "PIT STOPS: 1"');
  expect(await drive("click", "Close", "--window", "Pit")).toBe("- scene PitWall\n");
});

it("cuts long lists and many changes short", async () => {
  const xml = `<div><button on-click="set n = n + 1">More</button>
    <scroll id="Log" height="60"><each in="{range(900)}"><label height="20">line {item}</label></each></scroll>
    <each in="{range(300)}"><label id="Cell{item}" height="2">{n}</label></each></div>`;
  const { drive } = await driver({ app: appFolder([{ name: "Main", model: { n: 0 } }], { "Main.xml": xml }) });
  expect(await drive("look")).toMatch(
    /scroll Log \(897 more below\)\n( {4}label "line \d"\n){3}( {2}label Cell.*\n){12} {2}\.\.\. 288 more\n$/,
  );
  expect(await drive("click", "More")).toMatch(/^(~ label Cell\d+ "0" -> "1"\n){12}\.\.\. 288 more\nfocus/);
});

it("fails with status 1 and the reason, also as JSON", async () => {
  const { run } = await driver();
  expect(await run("click", "Online", "--timeout", "1000")).toEqual({
    status: 1,
    stdout: "",
    stderr: "understudy: click Online: gave up after 1000 ms; it is disabled\n",
  });
  const { status, stdout } = await run("fill", "Ready", "x", "--json");
  expect([status, JSON.parse(stdout)]).toEqual([
    1,
    { status: "ERROR", message: "fill Ready: it is a TUIButton, not an edit box" },
  ]);
  expect(JSON.parse((await run("--json", "click", "Ready")).stdout).changes).toContainEqual(
    expect.objectContaining({
      change: "changed",
      name: "Clicks",
      was: "Ready pressed: 0",
      caption: "Ready pressed: 1",
    }),
  );
});

it("saves a picture outside the game's folder", async () => {
  const { drive } = await driver();
  const file = join(scratchFolder(), "now.png");
  expect([await drive("shot", file), existsSync(file)]).toEqual([`saved ${file}\n`, true]);
});

it("does not ask the game to save a picture over another kind of file", async () => {
  const { run } = await driver();
  const file = join(scratchFolder(), "photo.jpg");
  writeFileSync(file, "a photo");
  expect(await run("shot", file)).toMatchObject({ status: 2, stderr: expect.stringContaining("is not a PNG picture") });
  expect(readFileSync(file, "utf8")).toBe("a photo");
});

it("is quick enough for a button that a dialog shows for two seconds, and earns no finding by using captions", async () => {
  const app = appFolder(
    [
      { name: "Mail", model: { undo: false } },
      { name: "Ask", fullscreen: false, zOrder: 9 },
    ],
    {
      "Mail.xml": `<div><button id="UndoIt" hidden="{!undo}" on-click="set undo = false">Undo it</button></div>`,
      "Ask.xml": `<div><button id="Yes" on-click="hideScene('Ask'); signal('Erase', 0)">Yes</button></div>`,
    },
  );
  const script = (game) => {
    game.showScene("Ask");
    game.onSignal("Erase", () => {
      game.scene("Mail").set({ undo: true });
      game.after(2000, () => game.scene("Mail").set({ undo: false }));
    });
  };
  // The manual clock leaves the machine's load out of it.
  const game = await createEngine({ app, script, clock: "manual", lint: true });
  const exchange = (batch) => [game.step(5), game.send(batch)][1];
  const step = async (act) => {
    const robot = new RobotClient({ exchange });
    await robot.ready();
    await act(new Driver(robot, { timeoutMs: 0 })).finally(() => robot.close());
  };
  await expect(step((driver) => driver.click("Undo it"))).rejects.toThrow("gave up");
  await step((driver) => driver.click("Yes"));
  await step((driver) => driver.click("Undo it"));
  await game.dispose();
  expect(game.findings).toEqual([]);
});
