import { describe, expect, it } from "vitest";
import { at, fakeGame } from "../support/engine.ts";

const options = (count) =>
  `<each in="{range(${count})}"><option value="Item {item}" title="hint {item}">Item {item}</option></each>`;

describe("a scroll bar", () => {
  const bar = (attributes = 'max="400" page="40"') =>
    fakeGame(`<scrollbar id="S" ${at(100, 0, 208, 16)} ${attributes} on-change="set v = event.value"/>`, {
      model: { v: 0 },
    });
  const state = (game) => `${game.element("S").scrollValue} ${game.element("S").scrollSlider}`;

  it("has its own fields, and a slider only once it has been drawn", () => {
    expect(bar("").element("S").body).toContain(
      "scrollMin: 0\nscrollMax: 100\nscrollPageSize: 0\nscrollValue: 0\nscrollStep: 1\nscrollHorizontal: true\n" +
        "scrollSlider: 0..0.058\nparent",
    );
    expect([state(bar("hidden")), state(bar('max="0"')), state(bar('value="500" page="40"'))]).toEqual([
      "0 0..0",
      "0 0..1",
      "60 0.6..1",
    ]);
  });

  it("follows a drag, keeps the capture outside, and stays where a reset leaves it", () => {
    const game = bar();
    game.batch("mouse.down X=110 Y=5", "mouse.move X=160 Y=5");
    expect(state(game)).toBe("100 0.25..0.35");
    expect(game.signals().slice(1)).toEqual([
      "UI/S/Changing 100",
      "UI/Scrollbar/Changing/S 100",
      "UI/S/Changed 100",
      "UI/ScrollBar/Changed/S",
    ]);
    expect(game.ask("mouse.move X=900 Y=400").under).toBe("S");
    game.batch("input.reset", "mouse.move X=110 Y=5");
    expect([state(game), game.value("v")]).toEqual(["360 0.9..1", 360]);
  });

  it("jumps to a click beside the slider, and then drags once", () => {
    const game = bar();
    expect(game.ask("mouse.click X=230 Y=5", "mouse.move X=0 Y=0").under).toBe("Menu");
    expect(game.element("S").scrollValue).toBe("224");
  });

  it("keeps a dragged value although its template states another", () => {
    const game = bar('max="400" page="40" value="10"');
    game.batch("mouse.click X=230 Y=5", "mouse.move X=0 Y=0");
    expect(game.element("S").scrollValue).toBe("224");
  });

  it("loses the capture when it is hidden", () => {
    const game = bar();
    expect(game.ask("mouse.down X=110 Y=5", "cmd TEXT=S.visible=no", "mouse.move X=160 Y=5").under).toBe("Menu");
    expect(game.value("v")).toBe(0);
  });

  it("moves 1.2 a notch: at once with no page, and smoothly with one", () => {
    expect(bar("").ask("mouse.wheel DELTA=-120 X=110 Y=5", "ui.element NAME=S").scrollValue).toBe("1.2");
    const game = bar('max="400" page="40" step="50" value="{v}"');
    game.ask("mouse.wheel DELTA=-120 X=110 Y=5");
    const values = [1, 2, 3, 4].map(() => Number(game.element("S").scrollValue));
    expect(values).toEqual([5.81, 28.1, 50.95, 60].map((value) => expect.closeTo(value, -1)));
    expect(values[3]).toBe(60);
  });
});

describe("a scroll box", () => {
  const ui = `<scroll id="Box" ${at(0, 0, 100, 90)}>
    <each in="{range(10)}"><div id="Row{item}" width="80" height="30" background="{item == 2 ? 'red' : 'none'}"/></each>
  </scroll>`;

  it("sets its bar from its children", () => {
    expect(fakeGame(ui).element("Box_scroll")).toMatchObject({
      globalRect: "92,0,100,90",
      parentClip: "false",
      scrollMax: "300",
      scrollPageSize: "90",
      scrollStep: "30",
      scrollHorizontal: "false",
    });
  });

  it("takes the wheel from a child, and shifts rectangles, hits and pixels but not positions", () => {
    const game = fakeGame(ui);
    game.ask("mouse.wheel DELTA=-200 X=5 Y=5");
    game.engine.advance(400);
    expect(game.element("Row2")).toMatchObject({ position: "0,60", globalRect: "0,0,80,30", underMouse: "true" });
    expect(game.batch("pixel X=5 Y=5", "ui.hittest X=5 Y=95")).toMatchObject([{ color: "FFFF0000" }, { hit: "Menu" }]);
  });
});

describe("a list box", () => {
  const list = (count) =>
    fakeGame(`<list id="L" ${at(0, 0, 100, 100)} on-change="set line = event.value">${options(count)}</list>`, {
      model: { line: "" },
    });

  it("has no child but its bar, which shows only if the lines do not fit", () => {
    expect(list(3).ask("ui.tree").body.split("\n").slice(1)).toEqual([
      "  UI: L [TUIListBox] 0,0 100x100 visible enabled",
      "    UI: L_scroll [TUIScrollBar] 92,0 8x100 hidden enabled",
    ]);
    expect(list(9).element("L_scroll")).toMatchObject({
      position: "100,0",
      pivot: "1,0",
      anchors: "1,0,1,1",
      visible: "true",
      scrollMax: "180",
      scrollStep: "40",
    });
  });

  it("selects the hovered line once, and nothing below the last", () => {
    const game = list(3);
    expect(game.element("L").color).toBe("$E0D0D0D0");
    game.batch("mouse.click X=5 Y=90", "mouse.click X=5 Y=25", "key.tap KEY=Down");
    expect(game.signals().filter((path) => /select/i.test(path))).toEqual(["UI/L/SELECTED 1", "UI/ListBox/onSelect/L"]);
    expect(game.element("L")).toMatchObject({ hint: "hint 1", color: "$FFD8D8D8", focused: "true" });
    expect([game.value("line"), game.ask("pixel X=80 Y=25").color]).toEqual(["Item 1", "FF3D6FB4"]);
  });

  it("finds the line under the pointer after scrolling, once the pointer moves", () => {
    const game = list(9);
    game.ask("mouse.wheel DELTA=-100 X=5 Y=5");
    game.engine.advance(400);
    expect([5, 6].map((x) => game.click(x, 5) && game.value("line"))).toEqual(["Item 0", "Item 2"]);
  });
});

describe("a combo box", () => {
  const combo = (count = 3, top = 10) =>
    fakeGame(`<select id="C" ${at(10, top, 100, 30)} on-change="set item = event.value">${options(count)}</select>`, {
      model: { item: "" },
    });
  const frame = (game) => /^ *UI: _UIFrame.*/m.exec(game.ask("ui.tree").body)[0];

  it("opens below itself as a child of the root, and chooses on a press", () => {
    const game = combo();
    expect(frame(game)).toBe("    UI: _UIFrame [TUIFrame] 10,10 100x2 hidden enabled");
    game.click(20, 20);
    expect(frame(game)).toBe("  UI: _UIFrame [TUIFrame] 10,41 100x62 visible enabled");
    expect(game.element("C")).toMatchObject({ caption: "", childCount: "0" });
    expect(game.signals()).toEqual(expect.arrayContaining(["UI/ComboBox/DropDown", "UI/COMBOBOX/ONDROP/C"]));
    expect(game.ask("pixel X=100 Y=90").color).toBe("FF161A21");
    expect(game.click(20, 62)).toMatchObject({ focus: "(none)", under: "Menu" });
    expect(game.signals().slice(1, 4)).toEqual(["UI/COMBOBOX/ONHIDE/C", "UI/C/ONSELECT 1", "UI/COMBOBOX/ONSELECT/C"]);
    expect(game.element("C")).toMatchObject({ caption: "Item 1", childCount: "1" });
    expect(game.value("item")).toBe("Item 1");
  });

  it("shows eleven of fifteen items, above itself if there is no room below", () => {
    const game = combo(15, 400);
    game.click(20, 410);
    expect(frame(game)).toContain("10,177 100x222 visible");
  });

  it.each(["mouse.click", "mouse.click X=300 Y=300", "key.tap KEY=Escape", "signal EVENT=UI\\SetFocus"])(
    "closes unchanged on %s",
    (request) => {
      const game = combo();
      game.batch("mouse.click X=20 Y=20", "key.tap KEY=Down", request);
      expect(game.element("C")).toMatchObject({ caption: "", childCount: "1" });
    },
  );

  it("steps with the arrows while closed, without wrapping, and highlights while open", () => {
    const game = combo();
    game.ask("cmd TEXT=C.SetFocus");
    const after = (...keys) => game.tap(...keys) && game.element("C").caption;
    expect([after("Down", "Up", "Up"), after("Space", "Down", "Down", "Down"), after("Enter")]).toEqual([
      "Item 0",
      "Item 0",
      "Item 2",
    ]);
  });

  it("starts on the option that its template chooses, and gives a number as a number", () => {
    const game = fakeGame(
      `<select id="C" value="{n}" on-change="set n = event.value"><option value="x">x</option><option>a</option><option value="2">b</option>
       </select><select id="D"><option>a</option><option selected>b</option></select>`,
      { model: { n: 2 } },
    );
    expect([game.element("C").caption, game.element("D").caption]).toEqual(["b", "b"]);
    game.batch("cmd TEXT=C.SetFocus", "key.tap KEY=Up");
    expect(game.value("n")).toBe(1);
  });

  it("takes its pop-up with it when it is removed", () => {
    const game = fakeGame(`<if test="{on}"><select id="C">${options(2)}</select></if>`, { model: { on: true } });
    game.click(5, 5);
    game.script.scene("Menu").set({ on: false });
    expect(game.element("Menu").childCount).toBe("0");
  });
});

describe("a window", () => {
  const window = (extra = "") =>
    fakeGame(`<window id="W" caption="Tools" ${at(100, 100, 200, 150)} ${extra}>
      <div id="Corner" position="absolute" right="0" bottom="0" width="10" height="10"/></window>`);
  const drag = (game, ...points) => {
    game.batch(`mouse.down X=${points[0]} Y=${points[1]}`, `mouse.up X=${points[2]} Y=${points[3]}`);
    return game.element("W").globalRect;
  };

  it("is dragged by its title only", () => {
    const game = window();
    expect(game.element("W")).toMatchObject({ clientSize: "196,124", order: "100", caption: "Tools" });
    expect(drag(game, 150, 124, 10, 10)).toBe("100,100,300,250");
    expect(drag(game, 150, 123, 20, 53)).toBe("-30,30,170,180");
    expect(game.ask("mouse.move X=600 Y=5")).toMatchObject({ under: "Menu", focus: "(none)" });
  });

  it("is resized by its edges, within limits, and moves anchored children", () => {
    const game = window("resizable");
    expect(drag(game, 298, 248, 348, 258)).toBe("100,100,350,260");
    expect(game.element("Corner").globalRect).toBe("335,245,345,255");
    expect(drag(game, 101, 200, 600, 0)).toBe("318,100,350,260");
  });
});
