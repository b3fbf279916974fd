import { expect, it } from "vitest";
import { at, fakeGame } from "../support/engine.ts";

const PIN = '<input id="Pin" type="password"/>';
const OTHERS = `<scrollbar id="Bar"/><toggle id="Music">M</toggle><div id="Box" width="90" height="30"/>
  <list id="List" height="50"><each in="{range(9)}" as="i"><option>{i}</option></each></list>`;

/** A game whose widgets all have state, after its template has been edited and reloaded. */
function edited(template) {
  const game = fakeGame(PIN + OTHERS, { extensions: true });
  game.ask(
    "cmd TEXT=Pin.SetFocus;Music.pressed=1;Box.x=300;UseParent Box;Create UIButton Made",
    "key.type TEXT=1234",
    "ui.scroll NAME=Bar VALUE=40",
    "ui.scroll NAME=List VALUE=30",
  );
  const ids = () => {
    const all = (node) => [node, ...node.children.flatMap(all)];
    return Object.fromEntries(
      game.engine
        .window()
        .widgets()
        .flatMap(all)
        .map(({ name, id }) => [name, id]),
    );
  };
  const before = ids();
  game.app.set("Menu.xml", template);
  expect(game.engine.reload()).toEqual([]);
  return { ...game, before, after: ids() };
}

it.each([
  ["a box added above", `<div><input id="New" type="text"/>${PIN}${OTHERS}</div>`],
  ["a label added above", `<div><label>Name</label>${PIN}${OTHERS}</div>`],
  ["another order", `<div>${OTHERS}${PIN}</div>`],
  ["new boxes round them", `<row><div><if test="{true}"><div>${PIN}</div></if></div><scroll>${OTHERS}</scroll></row>`],
])("keeps each widget and its state by id, with %s", (_, template) => {
  const { field, element, heard, before, after } = edited(template);
  expect(after).toMatchObject(before);
  expect([field("Pin", "text"), element("Pin").focused, field("Music", "pressed")]).toEqual(["1234", "true", true]);
  expect([element("Bar").scrollValue, element("List_scroll").scrollValue]).toEqual(["40", "30"]);
  expect([field("Box", "x"), element("Made").parent, heard("problem")]).toEqual([300, "Box", []]);
});

it("gives nothing of a widget's state to the element that takes its place", () => {
  const { field, element } = edited(
    '<div><input id="New" type="text"/><p/><toggle id="Sound"/><div id="Other"/></div>',
  );
  expect([field("New", "text"), field("Sound", "pressed"), field("Other", "x")]).toEqual(["", false, 0]);
  expect([element("New").focused, element("Pin").STATUS, element("Made").STATUS]).toEqual(["false", "ERROR", "ERROR"]);
});

it("follows an element that changes places with its parent, or outlives it", () => {
  const game = fakeGame(`<div id="A"><div id="B"><div id="Gone">${PIN}</div></div></div>`);
  game.ask("cmd TEXT=Pin.text=7");
  game.app.set("Menu.xml", `<div><div id="B"><row><div id="A">${PIN}</div></row></div></div>`);
  game.engine.reload();
  expect([game.field("Pin", "text"), game.element("Pin").parent, game.element("B").parent]).toEqual(["7", "A", "Menu"]);
  expect(game.element("Gone").STATUS).toBe("ERROR");
});

it("knows an element with no id by its parent, its tag and its type", () => {
  const secret = `<input type="password" ${at(0, 0, 90, 20)}/>`;
  const game = fakeGame(secret);
  game.ask("mouse.click X=5 Y=5", "key.type TEXT=12");
  game.app.set("Menu.xml", `<div><input type="text"/>${secret}</div>`);
  game.engine.reload();
  expect(
    game.engine
      .window()
      .widgets()[0]
      .children.map((node) => node.state().text),
  ).toEqual(["", "**"]);
});
