import { describe, expect, it } from "vitest";
import { at, fakeGame } from "../support/engine.ts";

const NESTED = `<div id="Panel" ${at(40, 30, 300, 200)} color="#203040" disabled>
  <button id="Play" ${at(20, 20, 120, 32)} title="Start" caption="Play"><img id="Icon" ${at(4, 8, 16, 16)} hidden/></button>
</div>`;

describe("ui.tree", () => {
  it.each([
    ["spec", "    ", "      "],
    ["engine", "  ", "    "],
  ])("indents as the %s dialect does", (dialect, second, third) => {
    expect(fakeGame(NESTED, { dialect }).ask("ui.tree").body).toBe(
      "UI: Menu [TUIElement] 0,0 640x480 visible enabled\n" +
        "  UI: Panel [TUIElement] 40,30 300x200 visible disabled\n" +
        `${second}UI: Play [TUIButton] 60,50 120x32 visible enabled caption="Play"\n` +
        `${third}UI: Icon [TUIImage] 64,58 16x16 hidden enabled`,
    );
  });

  it("stops at DEPTH", () => {
    const answers = fakeGame(NESTED).batch("ui.tree SCENE=menu DEPTH=1", "ui.tree DEPTH=0");
    expect(answers.map(({ body }) => body.split("\n").length)).toEqual([2, 4]);
  });

  it("names the nameless, lists a name with _ without registering it, and reports a repeated one", () => {
    const game = fakeGame('<p>a</p><div id="_x"/><div id="Twin"/><div id="twin" engine-class="TMine" caption="b"/>');
    expect(
      game
        .ask("ui.tree")
        .body.match(/\S+ \[\w+\]/g)
        .slice(1),
    ).toEqual(["TUILabel_1 [TUILabel]", "_x [TUIElement]", "Twin [TUIElement]", "TMine_2 [TMine]"]);
    expect(game.engine.elementNames).toEqual(["Menu", "TUILabel_1", "Twin", "TMine_2"]);
    expect(game.heard("problem")[0].message).toBe("Menu.xml:1:44: another element is already named twin");
  });

  it("keeps a caption with line breaks on one line", () => {
    const game = fakeGame('<p id="P">{text}</p>', { model: { text: "a\n===\nb" } });
    expect(game.batch("ui.tree", "ui.element NAME=P")).toMatchObject([{ STATUS: "OK" }, { caption: "a === b" }]);
  });
});

describe("ui.element", () => {
  const lines = (clipping, font) =>
    "name: Play\nclass: TUIButton\nposition: 20,20\nsize: 120,32\nclientSize: 120,32\nanchors: 0,0,0,0\npivot: 0,0\n" +
    "scale: 1\nglobalRect: 60,50,180,82\nvisible: true\nvisibleInternal: true\nvisibleEffective: true\nenabled: true\n" +
    `enabledInternal: true\nenabledEffective: false\n${clipping}\norder: 1\ncaption: Play\nhint: Start\nstyleInfo: \n` +
    `color: $FF203040\n${font}parent: Panel\nchildCount: 1\nfocused: false\nunderMouse: false`;

  it.each([
    ["spec", lines("parentClip: true\nclipChildren: true", "font: 16\n")],
    ["engine", lines("noParentClip: false\ndontClipChildren: false", "")],
  ])("gives every field in the %s dialect", (dialect, body) => {
    expect(fakeGame(NESTED, { dialect, files: { "Menu.lss": "button { padding: 0 }" } }).element("play").body).toBe(
      body,
    );
  });

  it("adds the ancestors, indented", () => {
    const { body } = fakeGame(NESTED).ask("ui.element NAME=Play HIERARCHY=On");
    expect(body.match(/^(hierarchyCount.*|HIERARCHY.*| *name.*)$/gm)).toEqual([
      "name: Play",
      "hierarchyCount: 2",
      "HIERARCHY: 1",
      "  name: Panel",
      "HIERARCHY: 2",
      "  name: Menu",
    ]);
  });

  it("magnifies padding and children by scale, but not the element itself", () => {
    const game = fakeGame(`<div id="Panel" ${at(100, 50, 200, 100)} scale="2" padding="5">
      <div id="Child" ${at(35, 25, 40, 10)} pivot="0.5,0.5"/></div>`);
    expect(game.element("Panel")).toMatchObject({
      position: "100,50",
      size: "200,100",
      clientSize: "90,40",
      scale: "2",
    });
    expect(game.element("Child")).toMatchObject({
      position: "30,20",
      size: "40,10",
      pivot: "0.5,0.5",
      globalRect: "130,90,210,110",
    });
  });

  it.each([
    ['right="10" bottom="10" width="20" height="20"', "1,1,1,1", "770,570,790,590"],
    ['left="10" right="10" top="0" height="20"', "0,0,1,0", "10,0,790,20"],
    ['left="50%" top="25%" width="20" height="20" pivot="0.5,0.5"', "0.5,0.25,0.5,0.25", "390,140,410,160"],
    ['left="10%" right="10%" top="0" height="50%"', "0.1,0,0.9,0.5", "80,0,720,300"],
    ['left="0" top="0" width="20" height="20" anchors="0,0.5,1,1"', "0,0.5,1,1", "0,60,180,140"],
  ])("reads anchors off %s", (attributes, anchors, globalRect) => {
    const game = fakeGame(`<div id="A" position="absolute" ${attributes}/>`);
    expect(game.ask("window.resize W=800 H=600", "ui.element NAME=A")).toMatchObject({ anchors, globalRect });
  });

  it.each([
    [
      '<row id="A" gap="4" align-items="center">',
      "TRowLayout|horizontal: true|resizeToContent: true|center: true|spaceBetween: 4",
    ],
    ['<div id="A" height="99">', "TRowLayout|horizontal: false|resizeToContent: false|center: false|spaceBetween: 0"],
    ['<div id="A" gap="2.5"><div grow="1"/>', "TFlexboxLayout|vertical: true|spaceBetween: 2.5"],
    [
      '<row id="A" wrap="wrap" gap="3">',
      "TGridLayout|vertSpace: 3|horSpace: 3|paddingV: 0|paddingH: 0|desiredWidth: 0|center: false|allowResize: false",
    ],
    [
      '<row id="A" wrap="wrap" gap="10" width="320" grid-item-width="100">',
      "TGridLayout|vertSpace: 10|horSpace: 10|paddingV: 0|paddingH: 0|desiredWidth: 100|center: false|" +
        "allowResize: true|computedCols: 3|computedItemWidth: 100",
    ],
  ])("reports the layouter of %s", (open, block) => {
    const { body } = fakeGame(`${open}<p>a</p></${open.slice(1, 4)}>`).element("A");
    expect(body).toContain(`\nlayout:\n  class: ${block.replaceAll("|", "\n  ")}\nparent: Menu`);
  });

  it("sizes the children of a resizable grid, keeping their aspect", () => {
    const game = fakeGame(`<row wrap="wrap" gap="10" width="fill" grid-item-width="200">
      <each in="{range(4)}"><div id="Cell{item}" width="50" height="25"/></each></row>`);
    const rects = () => [0, 2, 3].map((index) => game.element(`Cell${index}`).globalRect);
    expect(rects()).toEqual(["0,0,207,104", "434,0,641,104", "0,114,207,218"]);
    game.ask("window.resize W=410 H=400");
    expect(rects()).toEqual(["0,0,200,100", "0,110,200,210", "210,110,410,210"]);
  });

  it("puts a hidden element at its parent's content origin, where it takes no room", () => {
    const game = fakeGame(`<div padding="7"><div height="10"/><div id="Gone" width="30" height="20" hidden/>
      <div id="Next" height="10"/></div>`);
    expect([game.element("Gone").globalRect, game.element("Next").globalRect]).toEqual(["7,7,37,27", "7,17,7,27"]);
  });
});

describe("hit testing", () => {
  const probe = (ui, x = 15, y = 15) => {
    const [{ under }, { hit }] = fakeGame(ui).batch(`mouse.move X=${x} Y=${y}`, `ui.hittest X=${x} Y=${y}`);
    return under === hit ? hit : `${under}, but ${hit}`;
  };
  const box = (id, extra = "", inside = "") => `<div id="${id}" ${at(10, 10, 20, 20)} ${extra}>${inside}</div>`;

  it.each([
    ["the later sibling", box("A") + box("B"), "B"],
    ["the higher order", box("A", 'z-index="5"') + box("B"), "A"],
    ["the earlier of equal orders", box("A", 'z-index="5"') + box("B", 'z-index="5"'), "A"],
    ["a disabled element", box("A") + box("B", "disabled"), "B"],
    ["nothing hidden", box("A") + box("B", "hidden"), "A"],
    ["through an image", `${box("A")}<img id="B" ${at(10, 10, 20, 20)}/>`, "A, but B"],
    ["through what takes no pointer events", box("A", 'pointer-events="none"'), "Menu, but A"],
  ])("finds %s", (_what, ui, expected) => {
    expect(probe(ui)).toBe(expected);
  });

  it("clips a child to its parent unless one of them says otherwise", () => {
    const cases = [
      box("A", "", box("B")),
      box("A", 'clip-children="false"', box("B")),
      box("A", "", box("B", 'parent-clip="false"')),
    ];
    expect(cases.map((ui) => probe(ui, 35, 35))).toEqual(["Menu", "B", "B"]);
  });

  it("gives the chain, and the element's own enabled flag", () => {
    expect(
      fakeGame(NESTED)
        .batch("ui.hittest X=70 Y=60", "ui.hittest X=640")
        .map(({ body }) => body),
    ).toEqual([
      "hit: Play\nhitClass: TUIButton\nchain: Menu > Panel > Play\nenabled: true\nmodal: (none)",
      "hit: (none)\nmodal: (none)",
    ]);
  });
});

describe("templates", () => {
  it("keeps a widget's state by its key, and forgets a removed one", () => {
    const game = fakeGame(`<each in="{rows}" key="{item}"><input id="Edit{index}" type="text" height="30"/></each>`, {
      model: { rows: ["a", "b"] },
    });
    game.batch("mouse.click X=5 Y=5", "key.type TEXT=mine");
    game.script.scene("Menu").set({ rows: ["b", "a"] });
    expect([game.field("Edit1", "text"), game.ask("input.state").focus]).toEqual(["mine", "Edit1"]);
    game.script.scene("Menu").set({ rows: ["b"] });
    expect(game.batch("ui.element NAME=Edit1", "input.state")).toMatchObject([
      { STATUS: "ERROR" },
      { focus: "(none)" },
    ]);
    expect(game.heard("problem")).toEqual([]);
  });

  it("builds components, and shares a scene's state with its script", () => {
    const game = fakeGame('<Counter id="A" on-done="set total = total + twice(2)"/><p id="Total">{total}</p>', {
      model: { total: 0.5, constructor: 1 },
      files: { "Counter.xml": '<button on-click="emit done">+</button>', "Counter.lss": "button { width: 77 }" },
    });
    game.script.answer("twice", (n) => 2 * n);
    expect(game.ask("mouse.click X=70 Y=5", "ui.element NAME=Total").caption).toBe("4.5");
    expect([game.value("total"), game.value("constructor")]).toEqual([4.5, 1]);
  });

  it("reports a call that fails or that nobody answers, and carries on", () => {
    const game = fakeGame(`<button on-click="switchTo('Nowhere'); nobody(); signal('Done', 3)">a</button>`);
    game.click(5, 5);
    expect(game.heard("problem").map(({ message }) => message)).toEqual([
      "Menu.xml:1:24: switchTo(): scene not found: Nowhere",
      expect.stringContaining("Menu.xml:1:45: nobody(): nothing answers it"),
    ]);
    expect(game.heard("signal")).toContainEqual(expect.objectContaining({ path: "Done", tag: 3 }));
  });

  it("gives the root the canvas's size and the scene's name, whatever it asks for", () => {
    const files = { "Menu.xml": '<div id="Mine" width="50" margin="9" style="gap: 2;color:red"/>' };
    expect(fakeGame("", { files }).element("Menu")).toMatchObject({
      globalRect: "0,0,640,480",
      styleInfo: "gap: 2;color:red",
      color: "$FFFF0000",
    });
  });

  it("makes a new widget for an element whose type changes", () => {
    const game = fakeGame('<input id="I" type="{type}" hotkey="Ctrl+Q+W"/>', { model: { type: "text" } });
    expect(game.element("I").class).toBe("TUIEditBox");
    expect(game.ask("cmd TEXT=type=radio", "ui.element NAME=I").class).toBe("TUIRadioButton");
    expect(game.heard("problem")).toMatchObject([
      { message: expect.stringContaining('Menu.xml:1:6: unknown hotkey "Ctrl+Q+W"') },
    ]);
  });

  it("runs on-mount and animations on the engine's clock", () => {
    const game = fakeGame('<div id="A" on-mount="set mounted = true" style="animation: grow 1s"/>', {
      files: { "Menu.lss": "@keyframes grow { from { width: 0 } to { width: 600 } }" },
    });
    game.engine.step(30);
    expect([game.element("A").size, game.value("mounted")]).toEqual(["310.2,0", true]);
  });

  it("survives a template that passes a limit", () => {
    const game = fakeGame('<each in="{range(n)}"><p/></each><p id="Last"/>', { model: { n: 300_000 } });
    expect(game.element("Menu").globalRect).toBe("0,0,640,480");
    expect(game.heard("problem")[0].message).toContain("limit of 200000");
    expect(game.ask("cmd TEXT=n=1", "ui.element NAME=Last").parent).toBe("Menu");
  });

  it.each([
    ["Menu.xml", "", "the file is empty"],
    ["Menu.xml", '<div><p id="P">new', "is never closed"],
    ["Menu.xml", '<div><p id="P">{missing}</p></div>', "no missing here"],
    ["Menu.lss", "p { colour: red }", "colour: there is no such property"],
  ])("does not reload %s as %j", (file, text, mistake) => {
    const game = fakeGame('<p id="P">old</p>');
    game.engine.start();
    game.app.set(file, text);
    expect(game.engine.reload()).toContainEqual(expect.stringContaining(mistake));
    expect(game.element("P").caption).toBe("old");
  });

  it("tells an inspector which rules match an element now", () => {
    const game = fakeGame("<p>a</p>", { files: { "Menu.lss": "p:hover { color: red } p { color: blue }" } });
    const count = () => game.engine.window().widgets()[0].children[0].rules().length;
    expect([count(), game.ask("mouse.move X=2 Y=2") && count()]).toEqual([1, 2]);
  });

  it("reloads, and keeps the last good UI after a mistake", () => {
    const game = fakeGame('<input id="Edit" type="text"/><p id="P">old</p>');
    game.batch("mouse.click X=5 Y=5", "key.type TEXT=kept");
    const { version } = game.engine.window();
    game.app.set("Menu.xml", '<div><input id="Edit" type="text"/><p id="P">{1 +}</p></div>');
    expect(game.engine.reload()[0]).toMatch(/^Menu.xml:1:\d+: <p> expected a name/);
    expect([game.element("P").caption, game.engine.window().version]).toEqual(["old", version]);
    game.app.set("Menu.xml", '<div><input id="Edit" type="text"/><p id="P">new</p></div>');
    expect(game.engine.reload()).toEqual([]);
    expect([game.element("P").caption, game.field("Edit", "text")]).toEqual(["new", "kept"]);
    expect(game.engine.window().widgets()[0].children[1]).toMatchObject({ caption: "new", element: { id: "P" } });
  });
});

it("finds the same elements among many siblings as a search of them all does, as they scroll, move and overflow", () => {
  const play = (caches) => {
    const game = fakeGame(
      `<scroll id="Box" ${at(0, 0, 60, 60)}><each in="{range(40)}" as="i"><div id="R{i}" height="{3.3 + wide}">
        <p id="P{i}" ${at(5, 0, 9, 30)} parent-clip="{i != 7}"/></div></each></scroll>`,
      { caches, extensions: true, model: { wide: 0 } },
    );
    const sweep = Array.from({ length: 35 }, (_, index) => `ui.hittest X=${index % 2 ? 8 : 56} Y=${2 * index}`);
    const changes = ["R3.clipchildren=no", "wide=1", "R20.y=0", "R9.order=99;R9.height=20", "P30.parentclip=no"];
    return [...changes.map((change) => `cmd TEXT=${change}`), "ui.scroll NAME=Box VALUE=70"].map((request) =>
      game.batch(request, ...sweep).map(({ hit }) => hit),
    );
  };
  expect(play(true)).toEqual(play(false));
});
