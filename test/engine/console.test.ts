import { describe, expect, it } from "vitest";
import { at, fakeGame } from "../support/engine.ts";

const UI = `<div id="Panel" ${at(100, 100, 200, 100)} padding="5"><label id="Menu\\Title" width="90" height="20">Hi</label>
  <button id="Go" width="50" height="20">Go</button></div>
  <input id="Edit" type="text"/><scrollbar id="Bar"/><list id="List" height="15"><option>a</option></list><img id="Pic"/>`;

const game = (options = {}) => fakeGame(UI, { model: { score: 1 }, ...options });

function printed(text) {
  const { ask, heard } = game();
  expect(ask(`cmd TEXT=${text}`)).toMatchObject({ STATUS: "OK", body: "" });
  return heard("log")
    .map(({ message }) => message.split(" = ")[1])
    .join(" ");
}

describe("fields", () => {
  it.each([
    ['Go.caption="a ""b""; c"', "Go", { caption: 'a "b"; c' }],
    ['menu\\title.CAPTION= "x"', "Menu\\Title", { caption: ' "x"' }],
    ["Go.x=10+2*5; Go.height=Go.width/2", "Go", { position: "20,20", size: "50,25", globalRect: "125,125,175,150" }],
    [
      "use Go; visible=off; enabled=NO; order=7; hint=h",
      "Go",
      { visible: "false", enabled: "false", order: "7", hint: "h" },
    ],
    ["Go.pivot=Center", "Go", { position: "0,20", pivot: "0.5,0.5", globalRect: "80,115,130,135" }],
    ["Panel.scale=2", "Go", { size: "50,20", globalRect: "110,150,210,190" }],
    ["Go.parent.paddingleft=25", "Panel", { clientSize: "170,90" }],
    ["Panel.children[1].name=Stop", "stop", { name: "Stop" }],
    ["Go.color=FF102030; Go.styleinfo=a:b; Go.font=20", "Go", { color: "$FF102030", styleInfo: "a:b", font: "20" }],
    ["Go.parentclip=0; Go.clipchildren=0", "Go", { parentClip: "false", clipChildren: "false" }],
    ["Bar.min=10; Bar.max=50; Bar.pagesize=5", "Bar", { scrollValue: "10", scrollMax: "50", scrollPageSize: "5" }],
    ["List.lineheight=33", "List_scroll", { scrollMax: "33" }],
    ["Go.anchors.x2=1; Panel.width=300", "Go", { anchors: "0,0,1,0", size: "50,20" }],
  ])("writes %s", (text, name, fields) => {
    expect(game().ask(`cmd TEXT=${text}`, `ui.element NAME=${name}`)).toMatchObject(fields);
  });

  it("reads back what no command reports", () => {
    const writes =
      "Edit.text=abc; Edit.maxlength=5; Edit.password=on; Go.pressed=1; Go.default=1; Go.pending=1; Pic.src=a";
    const reads = writes.replace(/=\w+/g, "?");
    expect(printed(`${writes}; ${reads}`)).toBe("abc 5 true true true true a");
    expect(printed("use Menu\\Title; align=Right; topofs=2; align?; topofs?; pivot?")).toBe("right 2 TopLeft");
  });

  it("changes how the pointer is treated", () => {
    const { ask, signals } = game();
    expect(ask("cmd TEXT=Go.signals=none; Go.canhavefocus=0", "mouse.click X=110 Y=130").focus).toBe("(none)");
    expect(signals()).toEqual(["UI/Go/MouseDown 1", "UI/Go/MouseUp 1"]);
    expect(ask("cmd TEXT=Go.transpmode=transparent", "mouse.click").under).toBe("Panel");
  });

  it("is also written by the UI\\Cmd signals, at once", () => {
    const { ask } = game();
    const after = (verb) =>
      ask(`signal EVENT=UI\\Cmd\\${verb}:Go`, "ui.tree").body.match(/Go \S+ \S+ \S+ (\w+ \w+)/)[1];
    expect(["Toggle", "Disable", "show", "Enable", "Explode"].map(after)).toEqual([
      "hidden enabled",
      "hidden disabled",
      "visible disabled",
      "visible enabled",
      "visible enabled",
    ]);
  });

  it("stays over the template when the model changes", () => {
    const { ask } = fakeGame('<p id="P" hidden="{n == 1}">{n}</p>', { model: { n: 0 } });
    expect(ask("cmd TEXT=n=5", "ui.element NAME=P").caption).toBe("5");
    expect(ask("cmd TEXT=P.caption=mine; P.visible=true; n=1", "ui.element NAME=P")).toMatchObject({
      caption: "mine",
      visible: "true",
    });
  });
});

describe("statements", () => {
  it.each([
    ["1+2*3; (1+2)*-3; $10/32; 2<>2; 1<2; min(3,1,2)+max(1,2); round(2.5)", "7 -9 0.5 0 1 3 2"],
    ["int a=2.6; float f=0.5; bool b=yes; const c=a*2;A=a+c; a?; f; b?; score", "9 0.5 true 1"],
    ["if 1>2; 1; if 1; 2; else; 3; endif; else; 4; endif; 5", "4 5"],
    ["# 1; 2", ""],
    ["// 1", ""],
  ])("prints %s", (text, output) => {
    expect(printed(text)).toBe(output);
  });

  it("keeps an open if from one request to the next", () => {
    const answers = game().batch("cmd TEXT=if 0", "cmd TEXT=Go.caption=x", "cmd TEXT=endif", "ui.element NAME=Go");
    expect(answers[3].caption).toBe("Go");
  });

  it("creates elements under the chosen parent, with the defaults", () => {
    const { ask, heard } = game();
    ask("cmd TEXT=UseParent Panel; DefaultWidth 80; DefaultCaption New; Create UIButton Made; y=60; SetHotKey Ctrl+83");
    ask("cmd TEXT=Create UILabel Note; Create UIComboBox Made; SetFocus");
    expect(ask("ui.element NAME=Made")).toMatchObject({
      class: "TUIButton",
      globalRect: "105,165,185,185",
      caption: "New",
      order: "3",
      parent: "Panel",
      focused: "true",
    });
    expect(ask("mouse.move X=110 Y=110").under).toBe("Menu\\Title");
    ask("key.tap KEY=S MODS=ctrl", "cmd TEXT=SetHotKey 0", "key.tap KEY=S MODS=ctrl");
    expect(heard("click")).toMatchObject([{ element: "Made" }]);
  });

  it.each(["UIToggleButton", "UIImage", "UIEditBox", "UILabel", "UIListBox", "UIComboBox"])("creates a %s", (kind) => {
    const made = game().ask(`cmd TEXT=UseParent Menu; Create ${kind} Made`, "ui.element NAME=Made");
    expect(made).toMatchObject({ class: `T${kind}`, globalRect: "0,0,100,20" });
  });

  it("links, redirects and unlinks signals", () => {
    const { ask, script } = game();
    const seen = [];
    for (const path of ["a", "b"]) script.onSignal(path, (signal) => seen.push(`${signal.path} ${signal.tag}`));
    ask("cmd TEXT=link A\\x B keep; signal a\\X 5; redirect A\\x B 7; signal A\\x; unlink a\\x b; signal A\\x");
    expect(seen).toEqual(["B 5", "a\\X 5", "B 7", "A\\x 0"]);
  });

  it("runs a file, and text sent as a signal", () => {
    const { ask, disk } = game();
    disk.set("setup.txt", "// a comment\r\nuse Go\r\n\r\ncaption=Run\r\n");
    expect(ask("signal EVENT=CmdProc\\Exec\\run setup.txt", "ui.element NAME=Go").caption).toBe("Run");
  });

  it("refuses a statement that is too long or too deep", () => {
    expect(game().batch(`cmd TEXT=${"(".repeat(1_000_001)}`, `cmd TEXT=${"(".repeat(300)}`)).toMatchObject([
      { MSG: expect.stringMatching(/^\({200}: a statement is limited to 1000000 characters$/) },
      { MSG: expect.stringContaining("limited to 256 levels of nesting") },
    ]);
  });

  it("comes back from files and links that go round in circles", () => {
    const { batch, disk, heard } = game({ observer: undefined });
    disk.set("loop", "run loop\nrun loop\nrun loop");
    const answers = batch("cmd TEXT=run loop", "cmd TEXT=link A A\\b; link A A\\c; signal A", "fps");
    expect(answers.map(({ STATUS }) => STATUS)).toEqual(["ERROR", "OK", "OK"]);
    expect(heard("signal")).toEqual([]);
  });
});

it.each([
  ["Nobody.x=1", "element not found: Nobody"],
  ["Go.constructor=1", "Go has no field constructor"],
  ["Go.text=1", "Go has no field text"],
  ["nothing=1", "unknown variable: nothing"],
  ["Go.visible=maybe", "expected true or false, found maybe"],
  ["Go.x=1/0", "the result is not a finite number"],
  ["Go.x=(1", "expected ), found the end"],
  ["Go.x=Go.caption", "Go.caption is a text, not a number"],
  ["Go.name=panel", "another element is already named panel"],
  ["Go.pivot=Middle", "expected one of TopLeft, TopRight, BottomLeft, BottomRight, Center, found Middle"],
  ["SetFocus", "there is no current element: choose one with `use Name`"],
  ["Create UIButton B", "there is no parent: choose one with `UseParent Name`"],
  ["endif", "there is no open if"],
  ["run missing", "cannot read missing"],
  ["1 2", "expected an operator, found 2"],
])("says why %s fails in the spec dialect only, and runs what follows", (text, reason) => {
  const run = (dialect) => game({ dialect }).batch(`cmd TEXT=${text}; Go.hint=ran`, "ui.element NAME=Go");
  expect(run("spec")).toMatchObject([{ MSG: `${text}: ${reason}` }, { hint: "ran" }]);
  expect(run("engine")).toMatchObject([{ STATUS: "OK", body: "" }, { hint: "ran" }]);
});

it.each([
  ["links", 10_000, (index) => `link A B${index}`, "unlink A b0"],
  ["an element's hot keys", 256, (index) => `SetHotKey ${index + 1}`, "SetHotKey 0"],
  ["variables", 10_000, (index) => `int v${index}=1`, undefined],
])("limits %s to %i, and does not count one that is given again", (what, limit, statement, makeRoom) => {
  const { ask } = game();
  const run = (text) => ask(`cmd TEXT=use Go;${text}`);
  expect(run(Array.from({ length: limit }, (_, index) => statement(index)).join(";")).STATUS).toBe("OK");
  expect(run(statement(limit)).MSG).toBe(`${statement(limit)}: ${what} are limited to ${limit}`);
  expect(run(statement(0)).STATUS).toBe("OK");
  if (makeRoom) expect(run(`${makeRoom};${statement(limit)}`).STATUS).toBe("OK");
});
