import { expect } from "vitest";
import { folderWith } from "../../support/command.ts";

const FILES = {
  "Hall.xml": `<div gap="4">
    <label id="Gold">Gold: {gold}</label>
    <label id="Summary">{guest}, {room} room, lamp {lamp ? 'lit' : 'out'}</label>
    <label id="Status">{status}</label>
    <row gap="4">
      <button id="Tip" on-click="set gold = gold + 5">Tip</button>
      <button id="Sign" on-click="set status = guest == '' ? 'Name needed' : 'Welcome ' + guest + '!'">Sign</button>
      <button id="Burn" on-click="set asked = 'burn'; ask('Burn the book?')">Burn</button>
      <button id="Leave" on-click="set asked = 'leave'; ask('Leave now?')">Leave</button>
      <button id="Sleep" on-click="sleep()">Sleep</button>
      <button id="Stable" on-click="openWindow('Yard')">Stable</button>
      <button id="Ring" hotkey="Ctrl+R" on-click="ring()">Ring</button>
      <button id="Never">Never</button>
    </row>
    <input id="Guest" type="text" on-change="set guest = event.value"/>
    <select id="Room" value="{room}" on-change="set room = event.value">
      <option value="attic">attic</option><option value="blue">blue</option><option value="cellar">cellar</option>
    </select>
    <input id="Lamp" type="checkbox" on-change="set lamp = event.value">Lamp</input>
    <list id="Meals" height="70" on-change="set status = event.value">
      <each in="{meals}"><option value="{item} is served">{item}</option></each>
    </list>
    <scroll id="Shelf" height="90" width="200">
      <each in="{range(40)}"><button id="Book{item}" height="30" on-click="set status = 'Reading ' + item">Book {item}</button></each>
    </scroll>
    <if test="{rings}"><label id="Chiming">Ding</label></if>
    <row gap="4"><input id="Note" type="text" value="{note}" on-change="set note = event.value" on-submit="pin()"/><button id="Tear" on-click="tear()">Tear</button></row>
    <div id="Board"><each in="{notes}"><div><div><div><div><label id="Note{index}">{item}</label><label>pin</label></div></div></div></div></each></div>
    <div id="Glass" position="absolute" left="0" top="0" width="1024" height="200" pointer-events="none"/>
  </div>`,
  "Ask.xml": `<div align-items="center" justify-content="center"><div id="Card" padding="9">
    <label id="Question">{question}</label>
    <row><button id="Yes" on-click="agree()">Yes</button><button id="No" hotkey="Escape" on-click="hideScene('Ask')">No</button></row>
  </div></div>`,
  "Night.xml": `<div><label id="Progress">{percent}%</label></div>`,
  "Dawn.xml": `<div><button id="Wake" on-click="switchTo('Hall')">Wake</button></div>`,
  "Stalls.xml": `<div><label id="Fed">Fed {fed} times</label><button id="Feed" on-click="set fed = fed + 1">Feed</button>
    <button id="Shut" on-click="closeWindow('Yard')">Shut</button></div>`,
  "game.mjs": `export default function (game) {
    const [hall, night] = [game.scene("Hall"), game.scene("Night")];
    game.answer("ask", (question) => { game.scene("Ask").set({ question }); game.showScene("Ask"); });
    game.answer("agree", () => { hall.set({ status: hall.get("asked") === "burn" ? "Ashes" : "Goodbye" }); game.hideScene("Ask"); });
    game.answer("sleep", () => {
      game.switchTo("Night");
      for (let step = 0; step < 6; step++) game.after(step * 250, () => night.set({ percent: step * 20 }));
      game.after(1500, () => game.switchTo("Dawn"));
    });
    game.answer("ring", () => { hall.set({ rings: true }); game.after(2000, () => hall.set({ rings: false })); });
    game.answer("pin", () => hall.set({ notes: [...hall.get("notes"), hall.get("note")], note: "" }));
    game.answer("tear", () => hall.set({ notes: [] }));
    game.onSignal("Inn\\\\Storm", () => hall.set({ status: "Thunder" }));
    game.registerCommand("inn.price", (request) => ({ price: request.param("ROOM").length }));
  }`,
};

const HALL = {
  gold: 0,
  guest: "",
  room: "blue",
  lamp: false,
  status: "Open",
  asked: "",
  rings: false,
  note: "",
  notes: [],
};

/** A game to capture, with a little of everything that a capture must learn. */
export function innFolder() {
  const scenes = [
    { name: "Hall", model: { ...HALL, meals: ["Soup", "Pie", "Fish", "Stew", "Cake", "Tea"] } },
    { name: "Ask", fullscreen: false, zOrder: 50, model: { question: "" } },
    { name: "Night", model: { percent: 0 } },
    { name: "Dawn" },
  ];
  const yard = { name: "Yard", width: 300, height: 200, open: false, scenes: [{ name: "Stalls", model: { fed: 0 } }] };
  return folderWith({ ...FILES, "app.json": JSON.stringify({ windows: [{ scenes }, yard], script: "game.mjs" }) });
}

const captionOf = async (robot, name) => (await robot.element(name)).caption;
const numberIn = async (robot, name) => Number(/\d+/.exec(await captionOf(robot, name))[0]);

/** Tests of the inn that pass in any order. */
export const INN_TESTS = {
  async tip(robot) {
    const gold = await numberIn(robot, "Gold");
    await robot.click("Tip");
    expect(await numberIn(robot, "Gold")).toBe(gold + 5);
  },
  async sign(robot, name = "Ada") {
    await robot.fill("Guest", name);
    await robot.click("Sign");
    expect(await captionOf(robot, "Status")).toBe(`Welcome ${name}!`);
    expect(await captionOf(robot, "Summary")).toMatch(new RegExp(`^${name}, \\w+ room`));
  },
  async signWithNoName(robot) {
    await robot.fill("Guest", "");
    await robot.click("Sign");
    expect(await captionOf(robot, "Status")).toBe("Name needed");
  },
  async burn(robot) {
    await robot.click("Burn");
    await robot.click("Yes");
    await robot.waitForGone("Card");
    expect(await captionOf(robot, "Status")).toBe("Ashes");
  },
  async leave(robot) {
    await robot.click("Leave");
    await robot.waitFor("Question", { visible: true, caption: "Leave now?" });
    await robot.press("Escape");
    await robot.click("Leave");
    await robot.click("Yes");
    expect(await captionOf(robot, "Status")).toBe("Goodbye");
  },
  async ring(robot) {
    expect(await robot.find("Chiming")).toBeUndefined();
    await robot.press("Ctrl+R");
    await robot.waitFor("Chiming", { visible: true }, { timeoutMs: 0 });
    await robot.waitForGone("Chiming");
  },
  async sleep(robot) {
    await robot.click("Sleep");
    await robot.waitFor("Progress");
    expect((await robot.element("Wake")).visibleEffective).toBe(false);
    await robot.click("Wake");
    await robot.waitForScene("Hall");
  },
  async chooseRooms(robot) {
    for (const room of ["cellar", "attic"]) {
      await robot.select("Room", room);
      expect(await captionOf(robot, "Summary")).toContain(`, ${room} room, `);
    }
  },
  async lightLamp(robot) {
    for (const state of ["lit", "out"]) {
      await robot.click("Lamp");
      expect(await captionOf(robot, "Summary")).toMatch(new RegExp(`lamp ${state}$`));
    }
  },
  async order(robot) {
    await robot.select("Meals", 6);
    expect(await captionOf(robot, "Status")).toBe("Tea is served");
    await robot.select("Meals", 2);
    expect(await captionOf(robot, "Status")).toBe("Pie is served");
  },
  async read(robot) {
    for (const book of [33, 1]) {
      await robot.click(`Book${book}`);
      expect(await captionOf(robot, "Status")).toBe(`Reading ${book}`);
    }
  },
  async pinNotes(robot, notes = ["milk", "eggs"]) {
    for (const note of notes) {
      await robot.type("Note", note);
      await robot.press("Enter");
    }
    expect([await captionOf(robot, "Note0"), await captionOf(robot, "Note1")]).toEqual(notes);
    await robot.click("Tear");
    expect(await robot.find("Note0")).toBeUndefined();
  },
  async feed(robot) {
    expect(await robot.find("Feed")).toBeUndefined();
    await robot.click("Stable");
    const fed = await numberIn(robot, "Fed");
    await robot.click("Feed", { window: "Yard" });
    expect(await numberIn(robot, "Fed")).toBe(fed + 1);
    await robot.click("Shut", { window: "Yard" });
    await robot.waitForGone("Feed");
  },
  async askTheGame(robot) {
    await robot.request("signal", { event: "Inn\\Storm" });
    await robot.waitFor("Status", { caption: "Thunder" });
    expect((await robot.send("inn.price", { ROOM: "attic" })).lines).toEqual(["price: 5"]);
  },
};
