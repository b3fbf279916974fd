import { expect, it } from "vitest";
import { fakeGame } from "../support/engine.ts";

const problems = (game) => game.heard("problem").map(({ message }) => message);

it("refuses ui.tree while a scene is past a limit, and lists it again once it is not", () => {
  const game = fakeGame('<if test="{deep}"><Twice/></if><button id="Go"/>', {
    model: { deep: true },
    files: { "Twice.xml": "<div><Twice/><Twice/></div>" },
  });
  expect(game.ask("ui.tree").MSG).toBe(
    "scene Menu could not be built: Twice.xml:1:6: <Twice>: components are nested deeper than the limit of 256",
  );
  game.script.scene("Menu").set({ deep: false });
  expect(game.ask("ui.tree").body).toContain("UI: Go [TUIButton]");
});

it("says that a template is empty, and shows its scene with nothing in it", () => {
  const game = fakeGame("", { files: { "Menu.xml": "\n" } });
  expect(game.ask("ui.tree").body).toBe("UI: Menu [TUIElement] 0,0 640x480 visible enabled");
  expect(problems(game)).toEqual(["Menu.xml:1:1: the file is empty; expected at least <div/>"]);
});

it("lets a scene's root keep its name when an element has it too", () => {
  const game = fakeGame('<button id="Quit"/>', {
    scenes: [{ name: "Quit", fullscreen: false, status: "active" }],
    files: { "Quit.xml": "<div/>" },
  });
  expect(game.ask("ui.hittest")).toMatchObject({ hit: "Quit", hitClass: "TUIElement", modal: "Quit" });
  expect(game.element("Quit").class).toBe("TUIButton");
  expect(problems(game)).toEqual(["Quit.xml:1:1: another element is already named Quit"]);
});

it.each(["ui/Shop", "./ui/Shop", "ui\\Shop"])(
  "finds the template %s with its sheet and the components beside it",
  (ui) => {
    const game = fakeGame("", {
      scenes: [{ name: "Shop", ui }],
      files: {
        "ui/Shop.xml": '<div><Card id="Buy"/></div>',
        "ui/Shop.lss": "#Buy { width: 70 }",
        "ui/Card.xml": "<button/>",
      },
    });
    expect([game.element("Buy").class, game.field("Buy", "width"), problems(game)]).toEqual(["TUIButton", 70, []]);
  },
);

it("tells apart two scenes whose templates have one name in different folders", () => {
  const game = fakeGame('<p id="Ours"/>', {
    scenes: [{ name: "Other", ui: "old/Menu" }],
    files: { "old/Menu.xml": '<div><p id="Theirs"/></div>' },
  });
  expect([game.element("Ours").parent, game.element("Theirs").parent]).toEqual(["Menu", "Other"]);
});

it.each([
  [`<button id="Go" on-click="switchTo('Mneu')"/>`, "Menu.xml:2:27: switchTo(): scene not found: Mneu"],
  [
    `<button id="Go" on-click="swichTo('Menu')"/>`,
    "Menu.xml:2:27: swichTo(): nothing answers it; did you mean switchTo?",
  ],
  ["<p>{exit()}</p>", "Menu.xml:2:5: exit(): it can be called only from an on-… action"],
  ['<p hotkey="Strg+S"/>', 'Menu.xml:2:1: unknown hotkey "Strg+S"; expected one key, such as Ctrl+S'],
  ['<p id="A"/><p id="a"/>', "Menu.xml:2:12: another element is already named a"],
  ["<label>x</lable>", "Menu.xml:2:9: </lable> closes the <label> of line 2"],
])("names the file and line of the mistake in %s", (ui, message) => {
  const game = fakeGame(`\n${ui}`);
  game.ask("signal EVENT=UI\\Click\\Go", "fps METRICS=yes N=2");
  expect(problems(game)).toEqual([message]);
});
