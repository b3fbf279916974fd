import fc from "fast-check";
import { expect, it } from "vitest";
import { WidgetStamper } from "../../engine/index.ts";
import { at, batchText, fakeGame } from "../support/engine.ts";
import { runs } from "../support/runs.ts";

const words = (text) => fc.constantFrom(...text.split(" "));

/** Every widget, overlapping and clipping one another, with styles that follow states, the model and the time. */
const UI = `
  <div id="Panel" ${at(0, 0, 80, 80)} padding="4" background="#123">
    <button id="Go" class="grows" ${at(0, 0, 50, 40)} z-index="{n % 3}" title="Go on" on-click="set n = n + 1">{n}</button>
    <button id="Twin" class="grows" ${at(20, 20, 90, 40)} z-index="1" parent-clip="{n % 2 == 1}" hotkey="Q"
      on-click="showScene('Ask')">Ask</button>
    <div id="Inner" ${at(0, 50, 30, 30)}><label id="Deep" ${at(0, 10, 40, 60)} background="#a33">d</label></div>
  </div>
  <input id="Edit" type="text" ${at(80, 0, 80, 20)} value="{n > 3 ? 'big' : 'ab'}" on-change="set text = event.value"/>
  <select id="Combo" ${at(80, 20, 40, 20)} on-change="set n = n + 2">
    <each in="{range(2 + n % 2)}" as="i"><option title="t{n}">c{i}{n}</option></each></select>
  <list id="List" ${at(120, 20, 40, 60)}><each in="{range(2 + n)}" as="i"><option title="l{i}">{i}</option></each></list>
  <group id="Group" ${at(0, 80, 40, 40)}><toggle id="A" class="grows">A</toggle><toggle id="B" class="grows">B</toggle></group>
  <scrollbar id="Bar" page="20" auto-hide ${at(40, 80, 80, 12)}/>
  <scroll id="Box" ${at(40, 92, 40, 68)}><each in="{range(5)}" as="i"><button id="Row{i}" class="fades">{i}</button></each></scroll>
  <window id="Win" resizable ${at(80, 92, 60, 68)}><input id="Tick" type="checkbox" anchors="1,1,1,1"/></window>
  <div id="Grid" grid-item-width="20" ${at(0, 120, 40, 40)}>
    <if test="{n % 4 != 2}"><p id="Cell" width="10" height="8">{text}</p></if><p class="spins">{twice(n)}</p></div>
  <row ${at(120, 80, 20, 8)}><button class="twin"/><button class="twin"/><button class="twin"/></row>
  <div id="Yard" ${at(140, 80, 20, 80)}><div id="Crowd" width="20" flex-direction="row" flex-wrap="wrap">
    <each in="{range(80)}" as="i"><button id="Dot{i}" width="{4 + n % 2}" height="4" on-click="set n = n + 1"/></each></div></div>`;

const FILES = {
  "Menu.lss": `button { background: #345 } button:hover { background: #567 } button:active { background: #789 }
    .grows:hover { font-size: 20; color: #ff0 } .grows:checked { padding: 3 } .grows:focus { z-index: 9 }
    .twin { width: 6; height: 8; caption-room: 0 }
    .fades { transition: opacity 0.3s } .fades:hover { opacity: 0.3 }
    .spins { animation: pulse 3s } @keyframes pulse { from { height: 4 } to { height: 18 } }`,
  "Ask.xml": `<div><button id="No" ${at(0, 0, 120, 160)} on-click="hideScene('Ask')">No</button></div>`,
  "Other.xml": `<div on-click="switchTo('Menu')"/>`,
};

const name = words(
  "Panel Go Twin Inner Deep Edit Combo List Group A Bar Box Row1 Win Tick Grid Cell Yard Crowd Dot7 New",
);
const point = fc.tuple(fc.nat(31), fc.nat(31)).map(([x, y]) => `X=${5 * x + 2} Y=${5 * y + 2}`);
const number = fc.constantFrom(0, 2, 7, 30, 90);
const assignment = fc.oneof(
  fc.tuple(words("x y width height order paddingleft anchors.x2 font"), number).map((parts) => parts.join("=")),
  fc.tuple(words("visible enabled parentclip clipchildren"), fc.boolean()).map((parts) => parts.join("=")),
  words("order=0 order=50 parentclip=no caption=Hi scale=2 pivot=Center color=$FF00FF00 styleinfo=z-index:40 hint=Hey"),
);
const statement = fc.oneof(
  { weight: 6, arbitrary: fc.tuple(name, assignment).map((parts) => parts.join(".")) },
  { weight: 2, arbitrary: words("Edit.text=xyz Edit.password=1 A.pressed=1 Go.pressed=1 Go.default=1 Deep.topofs=3") },
  { weight: 2, arbitrary: words("Bar.max=10 Bar.max=300 Bar.pagesize=50 List.lineheight=9 n=n+1 n=0 List.name=Old") },
  fc.tuple(name, words("UIButton UIListBox")).map(([parent, kind]) => `UseParent ${parent};Create ${kind} New`),
);
const request = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.tuple(words("mouse.click mouse.move mouse.down mouse.up"), point).map((parts) => parts.join(" ")),
  },
  {
    weight: 5,
    arbitrary: fc.array(statement, { minLength: 1, maxLength: 3 }).map((all) => `cmd TEXT=${all.join(";")}`),
  },
  point.map((where) => `pixel ${where}`),
  point.map((where) => `mouse.wheel DELTA=-120 ${where}`),
  words("Tab Enter Escape Down Home Left Q").map((key) => `key.tap KEY=${key}`),
  words("UI\\SetFocus UI\\Click").chain((signal) => name.map((each) => `signal EVENT=${signal}\\${each}`)),
  fc.constantFrom("key.type TEXT=k", "input.reset", "window.resize W=200 H=170", "fps METRICS=yes N=70"),
  words("Other Menu").map((scene) => `signal EVENT=Engine\\Cmd\\SwitchToScene\\${scene}`),
);

/** A grid over the canvas, and a column through the many siblings. */
const HIT_TESTS = [
  ...Array.from(
    { length: 64 },
    (_, index) => `ui.hittest X=${(index % 8) * 20 + 6} Y=${Math.floor(index / 8) * 20 + 6}`,
  ),
  ...Array.from({ length: 16 }, (_, index) => `ui.hittest X=150 Y=${72 + 5 * index}`),
];

/** All that a client can see of a game after each batch: its answers, every element, what is hit, and the picture. */
export function play(dialect, batches, caches, { ui, stock } = { ui: UI, stock: [] }) {
  const game = fakeGame(ui, {
    dialect,
    caches,
    files: FILES,
    model: { n: 0, text: "" },
    window: { width: 160, height: 160, resizable: true, screen: { width: 240, height: 200 }, stock },
    scenes: [{ name: "Ask", fullscreen: false, zOrder: 9 }, { name: "Other" }],
  });
  game.script.answer("twice", (n) => 2 * n);
  const window = game.engine.window();
  // As a trace does, this reads a widget again only when its stamp has changed, which with the caches off is always.
  const [stamper, known] = [new WidgetStamper(), new Map()];
  const fieldsOf = ({ id, stamp, node }) => {
    const isSame = known.get(id)?.stamp.every((value, index) => value === stamp[index]);
    if (!isSame) known.set(id, { stamp, fields: [node().fields().join(), JSON.stringify(node().state())] });
    return known.get(id).fields;
  };
  return batches.map(({ requests, looks }) => ({
    answers: game.engine.send(batchText(...requests, ...(looks ? HIT_TESTS : []))),
    signals: game.heard("signal"),
    ...(looks && {
      fields: window.stampedWidgets(stamper).flatMap(fieldsOf),
      picture: JSON.stringify(window.picture()),
    }),
  }));
}

/** Changes each thing that a cache depends on once, and looks after each, since a short random run may miss one. */
export const TOUR = [
  "fps METRICS=yes N=9 | mouse.move X=122 Y=82 | mouse.move X=128 Y=82",
  "mouse.move X=30 Y=30 | mouse.down X=10 Y=10 | mouse.up | mouse.click | mouse.move X=150 Y=90 | mouse.click",
  "cmd TEXT=Twin.order=50 | cmd TEXT=Deep.parentclip=no | cmd TEXT=Dot70.clipchildren=no;UseParent Dot70;Create UILabel New",
  "cmd TEXT=Yard.y=70 | cmd TEXT=Deep.topofs=3;Go.default=1 | cmd TEXT=Bar.max=10 | cmd TEXT=List.name=Old",
  "mouse.click X=5 Y=85 | mouse.click X=5 Y=115 | mouse.click X=90 Y=10 | key.type TEXT=k | key.tap KEY=Home",
  "mouse.move X=130 Y=30 | mouse.move X=130 Y=50 | mouse.wheel DELTA=-120 | mouse.click X=90 Y=30 | mouse.click X=90 Y=70",
  "mouse.move X=50 Y=100 | mouse.wheel DELTA=-120 | mouse.down X=100 Y=100 | mouse.up X=90 Y=90 | cmd TEXT=Grid.width=60",
  "window.resize W=200 H=170 & fps METRICS=yes N=2 | cmd TEXT=n=9 & fps METRICS=yes N=2",
  "mouse.move X=76 Y=120 | cmd TEXT=Row1.height=90 | mouse.move X=76 Y=2",
  "mouse.move X=10 Y=10 | fps METRICS=yes N=70 | key.tap KEY=Q | fps | input.reset",
].flatMap((line) => line.split(" | "));

/** Menus, actions, splitters, anchors and the stock scenes, whose captions, names and lines follow the model. */
const TOOL = {
  stock: ["message", "console"],
  ui: `
  <menubar id="Bar">
    <menu caption="&amp;File"><menuitem action="more"/><separator/>
      <menu caption="&amp;Sub {n % 2}"><each in="{range(n % 3 + 1)}" as="i"><menuitem on-click="set n = n + 1">{i + n}</menuitem></each></menu></menu>
    <if test="{n % 5 != 4}"><menu caption="&amp;Ask" disabled="{n % 4 == 3}"><menuitem on-click="showQuestion('[T]~a')">&amp;Now</menuitem></menu></if>
    <menu caption="Long {n}"><each in="{range(34)}" as="i"><menuitem>{i}</menuitem></each></menu>
  </menubar>
  <row id="Panes" width="150" height="60" anchors="0,0,1,0">
    <div id="Left" width="60" height="60" resize-zone="8" background="#234" scale="{1 + n % 2}">
      <button id="Pop" ${at(0, 0, 25, 25)} title="Pop" on-click="openMenu('Tools')"/>
      <if test="{n % 6 != 5}"><menu id="Tools"><menuitem action="more"/><menu caption="Sub"><menuitem>x</menuitem></menu></menu></if>
      <p id="Pin" ${at(30, 30, 9, 9)} anchors="1,1,1,1" background="#a33"/>
    </div>
    <splitter id="Split" resizes/>
    <input id="Edit" type="text" width="60" grow="1" value="long enough to scroll" completion="knot"/>
  </row>
  <toggle id="Odd" action="more" ${at(0, 120, 40, 40)} anchors="0.5,1,0.5,1"/>
  <action id="more" caption="&amp;More {n}" hotkey="Q" mark="check" checked="{n % 2 == 1}" disabled="{n == 6}" on-click="set n = n + 1"/>`,
};

const TOOL_TOUR = [
  "key.tap KEY=F MODS=alt | key.type TEXT=s | key.tap KEY=Enter | mouse.click X=9 Y=9 | mouse.move X=20 Y=70 & fps METRICS=yes N=14",
  "cmd TEXT=n=2 | mouse.move X=60 Y=9 | key.type TEXT=n & fps METRICS=yes N=14 | key.tap KEY=Escape & fps METRICS=yes N=10",
  "mouse.click X=9 Y=30 | key.tap KEY=Up & key.tap KEY=Right | cmd TEXT=n=5 | key.tap KEY=Q | cmd TEXT=n=0",
  "mouse.down X=57 Y=70 & mouse.up X=67 Y=70 | mouse.down X=72 Y=70 & mouse.up X=62 Y=70 | mouse.down X=90 Y=30 & mouse.move X=159 Y=30",
  "mouse.up & window.state STATE=maximized | key.tap KEY=F10 & key.tap KEY=End & key.tap KEY=Down | key.tap KEY=Tilde MODS=win",
].flatMap((line) => line.split(" | "));

const toolRequest = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...TOOL_TOUR.flatMap((each) => each.split(" & "))) },
  { weight: 2, arbitrary: fc.tuple(words("mouse.click mouse.move mouse.down"), point).map((parts) => parts.join(" ")) },
  words("LAlt Enter Escape Down Left Right Q").map((key) => `key.tap KEY=${key}`),
  fc
    .tuple(words("Bar Bar\\File Bar\\File_Menu Tools Tools\\Sub Left Panes Pop Odd"), assignment)
    .map((parts) => `cmd TEXT=${parts.join(".")}`),
  fc.constantFrom(
    "cmd TEXT=n=n+1",
    "input.reset",
    "window.state STATE=minimized",
    "window.state STATE=normal",
    "mouse.wheel DELTA=-120",
  ),
);

/** Declares a test of each law, for one dialect. */
export function engineLaws(dialect) {
  it("gives the same bytes and pixels with every cache off", () => {
    const batch = fc.record({ requests: fc.array(request, { minLength: 1, maxLength: 4 }), looks: fc.boolean() });
    fc.assert(
      fc.property(fc.array(batch, { minLength: 4, maxLength: 8 }), (batches) => {
        expect(play(dialect, batches, true)).toEqual(play(dialect, batches, false));
      }),
      { ...runs(2), seed: runs(2).seed + dialect.length + dialect.charCodeAt(0), endOnFailure: true },
    );
  });

  it("gives the same with every cache off for menus, splitters and stock scenes", () => {
    const expectSame = (lists) => {
      const batches = lists.map((requests) => ({ requests, looks: true }));
      expect(play(dialect, batches, true, TOOL)).toEqual(play(dialect, batches, false, TOOL));
    };
    expectSame(TOOL_TOUR.map((each) => each.split(" & ")));
    const lists = fc.array(fc.array(toolRequest, { minLength: 1, maxLength: 4 }), { minLength: 4, maxLength: 8 });
    fc.assert(fc.property(lists, expectSame), {
      ...runs(1),
      seed: runs(1).seed + dialect.charCodeAt(0),
      endOnFailure: true,
    });
  });
}
