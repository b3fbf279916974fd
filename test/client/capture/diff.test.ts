import { describe, expect, it } from "vitest";
import { packagePath } from "../../../platform/package-path.ts";
import { folderWith, runCommand } from "../../support/command.ts";
import { appFolder, DIALECTS, startGame } from "../game.ts";

const OLD = `<div>
  <row><label>One</label><label>Two</label></row>
  <div id="Bar"><button id="Save">Save</button><button id="Load">Load</button><button id="Help">?</button></div>
  <select id="Size"><option selected>S</option></select>
</div>`;
const NEW = `<div>
  <label>Welcome</label>
  <row><label>Zero</label><label>One</label><label>Two</label></row>
  <div id="Bar"><button id="Save" disabled>Keep</button><toggle id="Load">Load</toggle></div>
  <select id="Size"><option selected>S</option></select>
</div>`;
const app = (xml, scenes = []) => appFolder([{ name: "Menu" }, ...scenes], { "Menu.xml": xml });

describe.each(DIALECTS)("against a game in the %s dialect", (dialect) => {
  it("finds no drift in the game's own folder, with a pop-up or another window open", async () => {
    const { dir, robot } = await startGame({ dialect });
    await robot.click("PitButton");
    const demo = packagePath("examples/demo");
    expect(await runCommand("diff", demo, "--dir", dir, "--geometry")).toMatchObject({ status: 0, stderr: "" });
    await robot.click("BoxButton", { window: "Pit" });
    expect((await runCommand("diff", demo, "--dir", dir)).stdout).toBe(
      '~ PitWall: PitStops: caption "PIT STOPS: 0" -> "PIT STOPS: 1"\n',
    );
    const other = await startGame({ app: app(OLD), dialect });
    await other.robot.click("Size");
    expect((await runCommand("diff", app(OLD), "--dir", other.dir)).status).toBe(0);
  });

  it("lists each difference, though every generated name has shifted", async () => {
    const { dir } = await startGame({ app: app(NEW, [{ name: "Intro", ui: false }]), dialect });
    const { status, stdout } = await runCommand("diff", app(OLD, [{ name: "Credits", ui: false }]), "--dir", dir);
    expect([status, ...stdout.trimEnd().split("\n")]).toEqual([
      1,
      '+ Menu: TUILabel "Welcome" in Menu is new in the game',
      '+ Menu: TUILabel "Zero" in TUIElement in Menu is new in the game',
      '~ Menu: Save: caption "Save" -> "Keep"',
      "~ Menu: Save: enabled true -> false",
      "~ Menu: Load: class TUIButton -> TUIToggleButton",
      "- Menu: Help is gone from the game",
      "+ scene Intro is new in the game",
      "- scene Credits is gone from the game",
    ]);
  });
});

it("compares rectangles only when asked", async () => {
  const box = (width) => app(`<div><div id="Box" width="${width}" height="5"/></div>`);
  const { dir } = await startGame({ app: box(20) });
  expect((await runCommand("diff", box(10), "--dir", dir)).status).toBe(0);
  expect((await runCommand("diff", box(10), "--dir", dir, "--geometry")).stdout).toBe(
    "~ Menu: Box: rectangle 0,0 10x5 -> 0,0 20x5\n",
  );
});

it("compares no rectangle of a hidden element", async () => {
  const box = (left) => app(`<div padding="${left}"><div hidden><p>x</p></div></div>`);
  const { dir } = await startGame({ app: box(20) });
  expect((await runCommand("diff", box(10), "--dir", dir, "--geometry")).status).toBe(0);
});

it("waits for a game that is still loading, and names a window that it could not read", async () => {
  const manifest = (scenes) => ({ windows: [{ scenes }, { name: "Map", open: false, scenes: [{ name: "World" }] }] });
  const files = { "Menu.xml": OLD, "Splash.xml": "<div/>", "World.xml": "<div/>" };
  const [menu, splash] = [{ name: "Menu" }, { name: "Splash" }];
  const folderOf = (...scenes) => folderWith({ "app.json": JSON.stringify(manifest(scenes)), ...files });
  const script = (game) => game.after(1000, () => game.switchTo("Menu"));
  const { dir } = await startGame({ app: folderOf(splash, menu), script });
  expect(await runCommand("diff", folderOf(menu, splash), "--dir", dir)).toMatchObject({
    status: 0,
    stderr: "understudy: the window Map is not open in the game, so it was not compared\n",
  });
});
