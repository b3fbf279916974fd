import { describe, expect, it } from "vitest";
import { HALF_EM_FONT } from "../../layout/index.ts";
import { at, fakeGame } from "../support/engine.ts";

const TOOLS = `
  <button id="Open" ${at(20, 20, 80, 20)} title="Tools" on-click="openMenu('Tools')"/>
  <button id="Far" ${at(20, 400, 80, 20)} hotkey="F2" on-click="openMenu('Tools', x, y)"/>
  <menu id="Tools" close-delay="{delay}">
    <menuitem on-click="set ran = 'new'">&amp;New...</menuitem>
    <menuitem disabled>&amp;Undo</menuitem>
    <separator/>
    <menu caption="&amp;Recent files">
      <each in="{files}"><menuitem on-click="set ran = item">{item}</menuitem></each>
    </menu>
    <menuitem hidden>&amp;Secret</menuitem>
    <menuitem on-click="set ran = 'sa'">&amp;Ä a</menuitem>
    <menuitem on-click="set ran = 'sb'">&amp;ä b &amp;&amp;</menuitem>
  </menu>
  <input id="Edit" type="text" ${at(300, 20, 80, 20)}/>`;

const MODEL = { ran: "", delay: 500, x: 0, y: 0, files: ["notes.txt", "Файл"] };

function gameOf(ui, model = {}, options = {}) {
  const game = fakeGame(ui, { model: { ...MODEL, ...model }, ...options });
  const all = (node) => [node, ...node.children.flatMap(all)];
  const nodes = () => game.engine.window().widgets().flatMap(all);
  const rect = (name) => game.element(name).globalRect.split(",").map(Number);
  const point = (name) => `X=${rect(name)[0] + 6} Y=${rect(name)[1] + 4}`;
  return {
    ...game,
    rect,
    names: () => nodes().map(({ name }) => name),
    /** The open panels, and the lines and headings that are current. */
    shown: () =>
      nodes()
        .filter((node) => node.state().open || node.state().current === true)
        .map(({ name }) => name.replaceAll("\\", "/")),
    press: (name) => game.ask(`mouse.click ${point(name)}`),
    hover: (name) => game.ask(`mouse.move ${point(name)}`),
    /** The input state a frame later, when every dialect has published it. */
    focus: () => game.ask("input.state").focus,
  };
}

function opened(model = {}) {
  const game = gameOf(TOOLS, model);
  game.press("Open");
  return game;
}

describe("a pop-up menu", () => {
  it("is a hidden panel of 10x10 lines, named after their captions, until it opens", () => {
    const game = gameOf(TOOLS);
    expect(game.ask("ui.tree").body.split("\n").slice(3, -1)).toEqual([
      "  UI: Tools [TUIPopupMenu] 0,0 100x10 hidden enabled",
      '    UI: Tools\\New [TUIMenuItem] 4,4 10x10 visible enabled caption="&New..."',
      '    UI: Tools\\Undo [TUIMenuItem] 4,4 10x10 visible disabled caption="&Undo"',
      "    UI: TUIMenuSeparator_1 [TUIMenuSeparator] 4,4 10x10 visible enabled",
      '    UI: Tools\\Recent_files [TUIMenuItem] 4,4 10x10 visible enabled caption="&Recent files"',
      "      UI: Tools\\Recent_files_Menu [TUIPopupMenu] 16,4 100x10 hidden enabled",
      '        UI: Tools\\Recent_files\\notes_txt [TUIMenuItem] 20,8 10x10 visible enabled caption="notes.txt"',
      '        UI: Tools\\Recent_files\\Item2 [TUIMenuItem] 20,8 10x10 visible enabled caption="Файл"',
      '    UI: Tools\\Secret [TUIMenuItem] 4,4 10x10 hidden enabled caption="&Secret"',
      '    UI: Tools\\_a [TUIMenuItem] 4,4 10x10 visible enabled caption="&Ä a"',
      '    UI: Tools\\_b_ [TUIMenuItem] 4,4 10x10 visible enabled caption="&ä b &&"',
    ]);
    expect(game.element("Menu").body).not.toContain("layout:");
    expect(game.heard("problem")).toEqual([]);
  });

  it("renames lines whose captions change, also when two swap", () => {
    const game = gameOf(TOOLS, { files: ["a", "b"] });
    game.names();
    game.script.scene("Menu").set({ files: ["b", "a", "c"] });
    expect(game.names().filter((name) => name.includes("files\\"))).toEqual(
      [..."bac"].map((word) => `Tools\\Recent_files\\${word}`),
    );
    expect(game.heard("problem")).toEqual([]);
  });

  it("opens below its anchor as the root's last child, with the focus, and goes back as it was", () => {
    const game = gameOf(`<div id="Box" ${at(10, 10, 200, 200)} scale="2">${TOOLS}</div>`);
    expect(game.press("Open")).toMatchObject({ focus: "Tools", focusClass: "TUIPopupMenu" });
    const open = game.element("Tools");
    expect(open).toMatchObject({ parent: "Menu", order: "65536", parentClip: "false", position: "50,90" });
    expect(open.size.split(",")[1]).toBe(String(5 * 23 + 9 + 8));
    expect(game.element("Tools\\Recent_files").position).toBe("0,55");
    expect(game.element("Edit").order).toBe("4");
    expect(game.tap("Escape").focus).toBe("Open");
    expect(game.element("Tools")).toMatchObject({
      parent: "Box",
      visible: "false",
      position: "50,90",
      size: open.size,
    });
  });

  it.each([
    ["<menuitem id='L'/>", 24],
    ["<menuitem id='L' mark='check'/>", 42],
    ["<menuitem id='L'/><menu/>", 31.2],
    ["<menuitem id='L'/><menuitem hidden mark='radio'>wide</menuitem>", 24],
    ["<menuitem id='L' shortcut='F1'/><menuitem>&amp;abc</menuitem>", 24 + 21 + 27 + 14],
  ])("gives the lines of %s their width", (lines, width) => {
    const game = fakeGame(`<menu id="M" item-height="30">${lines}</menu>`, { adapters: { font: HALF_EM_FONT } });
    game.script.openMenu("M", 0, 0);
    expect(game.element("L").size).toBe(`${width},30`);
  });

  it.each([
    [100, 348, "100,348"],
    [100, 349, "100,217"],
    [-30, -30, "0,0"],
  ])("opened at %i,%i is at %s", (x, y, position) => {
    const game = gameOf(TOOLS, { x, y });
    game.tap("F2");
    expect(game.element("Tools").position).toBe(position);
  });

  it("puts a submenu on the side that has room", () => {
    const game = opened();
    game.press("Tools\\Recent_files");
    const beside = () => [game.rect("Tools"), game.rect("Tools\\Recent_files"), game.rect("Tools\\Recent_files_Menu")];
    let [panel, line, submenu] = beside();
    expect(submenu.slice(0, 2)).toEqual([panel[2] - 4, line[1] - 2]);
    expect(game.element("Tools\\Recent_files_Menu")).toMatchObject({ parent: "Menu", order: "65537" });
    game.script.openMenu("Tools", 900, 0);
    game.tap("alt+R");
    [panel, line, submenu] = beside();
    expect([panel[2], submenu[2]]).toEqual([640, panel[0] + 4]);
  });

  it("closes and gives the focus back before a line's click", () => {
    const game = opened();
    let seen: unknown;
    game.script.onSignal("UI\\Tools\\New\\OnClick", () => (seen = game.field("Tools", "visible")));
    game.signals();
    expect(game.press("Tools\\New").focus).toBe("Open");
    expect([seen, game.value("ran")]).toEqual([false, "new"]);
    expect(game.signals()).toContain("UI/Tools/New/OnClick 1");
    game.press("Open");
    game.signals();
    game.tap("Down", "Enter");
    expect(game.signals()).toEqual(["UI/Tools/New/OnClick", "UI/Button/Click/Tools/New"]);
  });

  it("stays open on a disabled line, a separator and the padding, and closes on a press elsewhere", () => {
    const game = opened();
    game.press("Tools\\Undo");
    game.press("TUIMenuSeparator_1");
    game.click(21, 41);
    expect([game.shown(), game.focus()]).toEqual([["Tools"], "Tools"]);
    expect([game.press("Edit").focus, game.shown()]).toEqual(["Edit", []]);
  });

  it("is not opened again by the click on its anchor that closes it", () => {
    const game = opened();
    game.press("Open");
    expect(game.shown()).toEqual([]);
    game.press("Open");
    expect(game.shown()).toEqual(["Tools"]);
  });

  it("opens and closes a submenu 200 ms after the pointer enters a line", () => {
    const game = opened();
    const move = (name) => `mouse.move X=30 Y=${game.rect(name)[1] + 4}`;
    const [recent, first, undo] = ["Tools\\Recent_files", "Tools\\New", "Tools\\Undo"].map(move);
    const withSubmenu = ["Tools", "Tools/Recent_files", "Tools/Recent_files_Menu"];
    game.ask(recent);
    game.engine.advance(150);
    expect(game.shown()).toEqual(["Tools", "Tools/Recent_files"]);
    game.engine.advance(70);
    expect(game.shown()).toEqual(withSubmenu);
    const [left, top] = game.rect("Tools\\Recent_files_Menu");
    game.ask(first, `mouse.move X=${left + 9} Y=${top + 1}`);
    game.engine.advance(300);
    expect(game.shown()).toEqual(withSubmenu);
    game.ask(undo);
    game.engine.advance(300);
    expect(game.shown()).toEqual(["Tools"]);
  });

  it.each([
    ["Down Down", "Tools Tools/Recent_files"],
    ["Up", "Tools Tools/_b_"],
    ["End Down", "Tools Tools/New"],
    ["Home Tab F2 Left Right", "Tools Tools/New"],
    ["alt+R", "Tools Tools/Recent_files Tools/Recent_files_Menu Tools/Recent_files/notes_txt"],
    ["Down Down Right Up", "Tools Tools/Recent_files Tools/Recent_files_Menu Tools/Recent_files/Item2"],
    ["Down Down Space Left", "Tools Tools/Recent_files"],
    ["alt+R Escape", "Tools Tools/Recent_files"],
    ["N alt+U alt+S ctrl+alt+N Enter", "Tools"],
  ])("takes the keys %s", (keys, shown) => {
    const game = opened();
    game.tap(...keys.split(" "));
    expect([game.shown().join(" "), game.focus()]).toEqual([shown, "Tools"]);
  });

  it("steps through the lines that share a typed mnemonic, and runs the only one", () => {
    const game = opened();
    game.ask("key.type TEXT=äÄä");
    expect(game.shown()).toEqual(["Tools", "Tools/_a"]);
    game.ask("key.type TEXT=n");
    expect([game.shown(), game.value("ran")]).toEqual([[], "new"]);
  });

  it.each([
    ["the focus goes elsewhere", ["signal EVENT=UI\\SetFocus\\Edit"], false],
    ["the root is resized", ["window.resize W=700 H=500"], false],
    ["the pointer is far away", ["mouse.move X=500 Y=300"], false],
    ["the pointer is off the canvas", ["mouse.move X=-5 Y=0"], false],
    ["the pointer is within 46 of it", ["mouse.move X=30 Y=217"], true],
    ["the pointer is 46 below it", ["mouse.move X=30 Y=218"], false],
    ["a button is held", ["mouse.down X=21 Y=41", "mouse.move X=500 Y=300"], true],
    ["its close-delay is 0", ["cmd TEXT=delay=0", "mouse.move X=500 Y=300"], true],
  ])("when %s, is open a second later or not", (_, requests, isOpen) => {
    const game = opened();
    game.ask(...requests);
    game.engine.advance(1000);
    expect(game.field("Tools", "visible")).toBe(isOpen);
  });

  it("waits for the pointer to move, and then for its close-delay", () => {
    const game = gameOf(TOOLS);
    game.ask("mouse.move X=500 Y=300", "key.tap KEY=F2");
    game.engine.advance(2000);
    game.ask("mouse.move X=501 Y=300");
    game.engine.advance(480);
    expect(game.shown()).toEqual(["Tools"]);
    game.engine.advance(140);
    expect(game.shown()).toEqual([]);
  });

  it("leaves nothing behind when its tag goes while it is open", () => {
    const game = gameOf(`<if test="{x == 0}"><div>${TOOLS}</div></if>`);
    game.press("Open");
    game.tap("alt+R");
    game.ask("cmd TEXT=x=1", "key.tap KEY=Down");
    expect([game.names(), game.focus()]).toEqual([["Menu"], "(none)"]);
  });

  it("removes the hint, and lets no other element show one", () => {
    const game = gameOf(TOOLS);
    game.hover("Open");
    game.engine.advance(1100);
    expect(game.names()).toContain("_hint");
    game.press("Open");
    game.ask("mouse.move X=21 Y=41", "mouse.move X=30 Y=30");
    game.engine.advance(1500);
    expect(game.names()).not.toContain("_hint");
  });

  it.each([
    ["<menuitem/>", "<menuitem> must be directly inside a <menu>"],
    ["<menu><p>x</p></menu>", "a menu cannot hold <p>"],
    ["<menu id='M'><menuitem>a+</menuitem><menuitem>a-</menuitem></menu>", "named M\\a_; give one of them an id"],
    ["<button action='nope'/>", "no <action> with that id"],
    ["<p id='P' on-mount=\"openMenu('P')\"/>", "P is not a <menu>"],
  ])("reports the mistake in %s", (ui, message) => {
    const game = fakeGame(ui);
    game.engine.step(2);
    expect(game.heard("problem").map((problem) => problem.message)).toEqual([expect.stringContaining(message)]);
  });

  it("gives way to an app's own component named menu", () => {
    const game = fakeGame("<menu id='M'/>", { files: { "menu.xml": "<p>mine</p>" } });
    expect(game.element("M")).toMatchObject({ class: "TUILabel", caption: "mine" });
  });
});

const BAR = `
  <menubar id="Bar" keyboard="{x == 0}">
    <menu caption="&amp;File"><menuitem on-click="set ran = 'new'">&amp;New</menuitem><menuitem>Quit</menuitem></menu>
    <menu caption="&amp;Off" disabled/>
    <menu caption="&amp;View"><menu caption="Zoom"><menuitem>In</menuitem></menu></menu>
    <menu caption="&amp;Help"><menuitem>About</menuitem></menu>
    <menu caption="&amp;Hints"/>
  </menubar>
  <input id="Edit" type="text" ${at(300, 200, 80, 20)}/>`;

describe("a menu bar", () => {
  it("is as wide as its parent, with its headings side by side", () => {
    const game = gameOf(BAR);
    expect(game.element("Bar")).toMatchObject({ class: "TUIMenuBar", globalRect: "0,0,640,23", anchors: "0,0,1,0" });
    expect(game.element("Bar").body).toContain("layout:\n  class: TMenuBarLayout\nparent:");
    expect(game.element("Bar\\File")).toMatchObject({ class: "TUIMenuHeading", childCount: "1", position: "0,0" });
    expect(game.rect("Bar\\Off")).toEqual([game.rect("Bar\\File")[2], 0, expect.any(Number), 23]);
  });

  it("opens on a click, switches on a move, closes on another click, and keeps the focus meanwhile", () => {
    const game = gameOf(BAR);
    game.press("Edit");
    expect([game.press("Bar\\File").focus, game.shown()]).toEqual(["Bar", ["Bar/File", "Bar/File_Menu"]]);
    expect(game.element("Bar\\File_Menu").position).toBe("0,23");
    game.hover("Bar\\Off");
    game.hover("Bar\\View");
    expect(game.shown()).toEqual(["Bar/View", "Bar/View_Menu"]);
    expect([game.press("Bar\\File").focus, game.shown()]).toEqual(["Edit", []]);
    expect(game.signals().join()).not.toContain("OnClick");
    game.press("Bar\\File");
    expect([game.press("Bar\\File\\New").focus, game.value("ran")]).toEqual(["Edit", "new"]);
  });

  it.each([
    ["F10", "Bar/File"],
    ["RAlt", "Bar/File"],
    ["F10 LAlt", ""],
    ["LAlt F10", ""],
    ["shift+F10 ctrl+LAlt alt+Q alt+O", ""],
    ["F10 Right", "Bar/View"],
    ["F10 Left", "Bar/Hints"],
    ["F10 End Home Tab", "Bar/File"],
    ["F10 Escape", ""],
    ["F10 Up", "Bar/File Bar/File_Menu Bar/File/Quit"],
    ["alt+F", "Bar/File Bar/File_Menu Bar/File/New"],
    ["alt+F Right", "Bar/View Bar/View_Menu Bar/View/Zoom"],
    ["alt+V Right Right", "Bar/Help Bar/Help_Menu Bar/Help/About"],
    ["alt+V Right Left Left", "Bar/File Bar/File_Menu Bar/File/New"],
    ["alt+F Escape", ""],
    ["alt+H", "Bar/Help"],
    ["alt+H alt+H", "Bar/Hints"],
  ])("takes the keys %s", (keys, shown) => {
    const game = gameOf(BAR);
    game.press("Edit");
    game.tap(...keys.split(" "));
    expect([game.shown().join(" "), game.focus()]).toEqual([shown, shown ? "Bar" : "Edit"]);
  });

  it("stays idle after an Alt with a click in it, with keyboard off, and under a separate menu", () => {
    const game = gameOf(`${BAR}<menu id="M"/>`);
    game.ask("key.down KEY=LAlt", "mouse.click X=500 Y=300", "key.up KEY=LAlt");
    game.ask("cmd TEXT=x=1", "key.tap KEY=F10", "key.tap KEY=F MODS=alt", "cmd TEXT=x=0");
    expect(game.shown()).toEqual([]);
    game.script.openMenu("M", 490, 290);
    game.tap("F10");
    expect(game.shown()).toEqual(["M"]);
  });

  it.each([
    [600, 10],
    [600, 300],
  ])("is idle again after a press at %i,%i", (x, y) => {
    const game = gameOf(BAR);
    game.tap("F10");
    expect([game.click(x, y).focus, game.shown()]).toEqual(["(none)", []]);
  });

  it("scrolls its headings by the wheel, and to show the selected one", () => {
    const game = gameOf(BAR, {}, { window: { width: 100 } });
    game.ask("mouse.wheel X=5 Y=5 DELTA=-100");
    expect(game.element("Bar\\File").position).toBe("-27,0");
    game.tap("F10", "End");
    expect(game.rect("Bar\\Hints")[2]).toBe(100);
  });
});

describe("an action", () => {
  const UI = `
    <button id="Redo" action="redo" ${at(0, 0, 50, 20)}>Again</button>
    <toggle id="Grid" action="grid" title="Lines" ${at(0, 30, 50, 20)}/>
    <menu id="Edit"><menuitem action="redo"/><menuitem action="grid"/></menu>
    <action id="redo" caption="&amp;Redo" hotkey="Ctrl+Y, Ctrl+, , Ctrl+Shift+Z" disabled="{x == 0}" on-click="set x = x - 1"/>
    <action id="late" hotkey="Ctrl+Y" on-click="set ran = 'late'"/>
    <action id="grid" caption="Grid" mark="check" checked="{y == 1}" on-click="set y = y + 1"/>`;

  it("is no element, and gives its users their state", () => {
    const game = gameOf(UI, { x: 1 });
    expect(game.names()).toEqual(["Menu", "Redo", "Grid", "Edit", "Edit\\Redo", "Edit\\Grid"]);
    expect(game.element("Redo")).toMatchObject({ caption: "Again", hint: "Redo (Ctrl+Y)", enabled: "true" });
    expect([game.element("Grid").hint, game.element("Edit\\Redo").caption]).toEqual(["Lines", "&Redo"]);
    game.press("Redo");
    expect([game.value("x"), game.element("Redo").enabled, game.element("Edit\\Redo").enabled]).toEqual([
      0,
      "false",
      "false",
    ]);
    expect(game.heard("problem")).toEqual([]);
  });

  it("takes exactly its hot keys, before the scene's, and consumes them while disabled", () => {
    const game = gameOf(UI, { x: 3 });
    game.script.scene("Menu").hotKey("Ctrl+Y", () => game.script.scene("Menu").set({ ran: "scene" }));
    game.tap("ctrl+Z", "ctrl+shift+Z", "ctrl+Comma");
    expect(game.value("x")).toBe(1);
    game.tap("ctrl+Y", "ctrl+Y");
    expect([game.value("x"), game.value("ran")]).toEqual([0, ""]);
  });

  it("decides whether its toggle is on", () => {
    const game = gameOf(UI);
    game.press("Grid");
    expect([game.signals(), game.field("Grid", "pressed")]).toEqual([["UI/Grid/OnClick", "UI/Button/Down/Grid"], true]);
    game.press("Grid");
    expect(game.signals()[0]).toBe("UI/Grid/OnClick 1");
    game.press("Grid");
    expect(game.field("Grid", "pressed")).toBe(false);
  });
});
