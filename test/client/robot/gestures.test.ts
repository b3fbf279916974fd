import { describe, expect, it, onTestFinished } from "vitest";
import { createEngine, RobotClient } from "../../../index.ts";
import { appFolder, DIALECTS } from "../game.ts";

const SHOP = `<div>
  <label id="Log">{log}</label>
  <row><button id="Buy" on-click="set log = 'bought'">Buy</button><button on-click="set log = 'sold'">Sell</button></row>
  <row><button id="EditA">Edit</button><button id="EditB">Edit</button><button id="_x" on-click="set log = 'x'">Ex</button></row>
  <button id="Ask" on-click="showScene('Sure')">Ask</button>
  <button id="Ghost" pointer-events="none">Ghost</button>
  <button id="Pictured" on-click="set log = 'pictured'"><div id="Icon" width="9" height="9" pointer-events="none"/></button>
  <input id="Search" type="text" engine-class="TSearchField" value="old" on-change="set log = event.value"/>
  <select id="Size" value="M" on-change="set log = event.value"><each in="{sizes}"><option value="{item}">{item}</option></each></select>
  <list id="Towns" height="90" item-height="30" on-change="set log = event.value">
    <each in="{range(50)}"><option value="town {item + 1}">t</option></each>
  </list>
  <scroll id="Outer" height="120" width="300" padding="14">
    <div height="400"/>
    <scroll id="Inner" height="80">
      <each in="{range(200)}"><button id="Row{item}" height="32" on-click="set log = item">Row {item}</button></each>
    </scroll>
  </scroll>
</div>`;
const SURE = `<div><button id="Yes" hotkey="Enter" on-click="hideScene('Sure')">Buy</button></div>`;

async function shop(options = {}) {
  const scenes = [
    { name: "Shop", model: { log: "-", sizes: ["S", "M", "L", "L", "XL"] } },
    { name: "Sure", fullscreen: false, zOrder: 9 },
  ];
  const game = await createEngine({ app: appFolder(scenes, { "Shop.xml": SHOP, "Sure.xml": SURE }), ...options });
  onTestFinished(() => game.dispose());
  const time = { now: () => game.engine.script.now, sleep: (ms) => game.advance(ms) };
  const robot = new RobotClient({ exchange: (batch) => game.send(batch), time });
  return { game, robot, log: async () => (await robot.element("Log")).caption };
}

describe.each(DIALECTS)("in the %s dialect", (dialect) => {
  it("finds what can be reached by its caption", async () => {
    const { robot, log } = await shop({ dialect });
    await robot.click({ caption: "Sell" });
    expect(await log()).toBe("sold");
    await robot.click({ caption: "Ex" });
    expect(await log()).toBe("x");
    await expect(robot.click({ caption: "Edit" })).rejects.toThrow(/2 elements .* button EditA .* button EditB/);
    await robot.click("Ask");
    expect((await robot.waitFor({ caption: "Buy" })).name).toBe("Yes");
    await expect(robot.click({ caption: "Sell" })).rejects.toThrow("the modal Sure blocks it");
  });

  it.each(["fast", "manual"])("scrolls through boxes in boxes, down and up, on the %s clock", async (clock) => {
    const { robot, log } = await shop({ dialect, clock });
    await expect(robot.waitFor("Row150")).rejects.toThrow("it is scrolled out of its box Inner");
    for (const row of [150, 199, 3]) {
      await robot.click(`Row${row}`);
      expect(await log()).toBe(String(row));
    }
    await robot.scrollIntoView({ caption: "Row 77" });
    await robot.waitFor("Row77", { visible: true }, { timeoutMs: 0 });
  });

  it("chooses a combo box's item and a list's line", async () => {
    const { robot, log } = await shop({ dialect });
    await robot.select("Size", "XL");
    expect(await log()).toBe("XL");
    await expect(robot.select("Size", "XS")).rejects.toThrow('its items are "S", "M", "L", "XL"');
    expect((await robot.element("Size")).caption).toBe("XL");
    for (const line of [50, 2]) {
      await robot.select("Towns", line);
      expect(await log()).toBe(`town ${line}`);
    }
    await expect(robot.select("Towns", 51)).rejects.toThrow("from 1 to 50");
  });

  it("replaces or adds to an edit box's text, whatever its class", async () => {
    const { robot, log } = await shop({ dialect });
    await robot.type("Search", "er");
    expect(await log()).toBe("older");
    await robot.fill("Search", "new");
    expect(await log()).toBe("new");
    await expect(robot.fill("Buy", "a b")).rejects.toThrow("fill Buy: it is a TUIButton, not an edit box");
    expect(await log()).toBe("new");
  });

  it("takes `visible` for what a person sees, and presses keys after a transition", async () => {
    const { robot } = await shop({ dialect });
    await expect(robot.waitFor("Yes", { visible: true })).rejects.toThrow("its scene Sure is not active");
    await robot.waitFor("Yes", { visible: false, enabled: false });
    await robot.click("Ask");
    await expect(robot.waitForGone("Yes")).rejects.toThrow("it can still be seen");
    await robot.click("Yes");
    await robot.click("Ask");
    await robot.press("Enter");
    await robot.waitForGone("Yes");
  });
});

it("clicks through a picture only to a control", async () => {
  const { robot, log } = await shop();
  await expect(robot.click("Ghost")).rejects.toThrow("it lets the pointer through to Shop");
  await robot.click("Icon");
  expect(await log()).toBe("pictured");
});

it.each([
  ["Buy.visible=false", "it was hidden"],
  ["Buy.enabled=false", "it was disabled"],
  ["Buy.x=500", "came under the pointer"],
  ["signal Engine\\Cmd\\ShowWindow\\Sure", "nothing came under the pointer"],
])("fails a click if `%s` comes between the aim and the press", async (statement, reason) => {
  const { game } = await shop();
  const exchange = async (batch) => {
    if (batch.includes("mouse.click")) {
      await game.send(`ID: x\nCMD: cmd\nTEXT: ${statement}\n===\n`);
      game.step();
    }
    return game.send(batch);
  };
  await expect(new RobotClient({ exchange }).click("Buy")).rejects.toThrow(
    new RegExp(`^click Buy: the press did not reach it.*${reason}`),
  );
});

it("names a slip of the pen, after waiting in the time that it was handed", async () => {
  const { robot, game } = await shop();
  await expect(robot.click("Serch", { timeoutMs: 60_000 })).rejects.toThrow("did you mean Search?");
  expect(game.engine.script.now).toBeGreaterThanOrEqual(60_000);
  await expect(robot.click("Sell")).rejects.toThrow("that is the caption of TUIButton_");
  await expect(robot.waitFor("Log", { captoin: "x" })).rejects.toThrow("no field captoin; did you mean caption?");
});

it("says at once that an element is in another window", async () => {
  const game = await createEngine();
  onTestFinished(() => game.dispose());
  await game.client.click("PitButton");
  await expect(game.client.click("BoxButton")).rejects.toThrow("it is in another window, in the scene PitWall");
  await expect(game.client.click("OkButton", { window: "Pit" })).rejects.toThrow("it is in the main window");
  await game.client.click({ caption: "Box this lap" }, { window: "Pit" });
  await game.client.waitFor("PitStops", { caption: "PIT STOPS: 1" });
});
