import { expect, it } from "vitest";
import { at, fakeGame } from "../support/engine.ts";

const PANEL = `<div id="Panel" style="position: absolute; left: 100; right: 340; top: 0; height: 100">
  <div id="Corner" style="position: absolute; right: 10; top: 10; width: 20; height: 20"/>
  <div id="Bar" width="fill" height="5"/>
</div>`;

it("leaves anchored children where they are when a size is stored, and moves them at the next resize", () => {
  const game = fakeGame(PANEL);
  expect(game.ask("cmd TEXT=Panel.width=300", "ui.element NAME=Corner")).toMatchObject({
    position: "170,10",
    anchors: "1,0,1,0",
  });
  expect(game.element("Bar").size).toBe("300,5");
  expect(game.ask("window.resize W=690 H=480", "ui.element NAME=Corner").position).toBe("220,10");
});

it("keeps the children's positions when a padding is stored", () => {
  const corner = fakeGame(PANEL).ask("cmd TEXT=Panel.paddingtop=7", "ui.element NAME=Corner");
  expect(corner).toMatchObject({ position: "170,10", globalRect: "270,17,290,37" });
});

it("reports styleinfo as it was assigned, and applies the properties in it", () => {
  const game = fakeGame(`<div id="Box" ${at(0, 0, 50, 50)} background="#ffffff"/>`);
  const text = "Background: $FF102030; color:#f00; id: Other; fill: 3";
  expect(game.ask(`cmd TEXT=Box.styleinfo="${text}"`, "ui.element NAME=Box")).toMatchObject({
    styleInfo: text,
    color: "$FFFF0000",
  });
  expect(game.ask("pixel X=5 Y=5").color).toBe("FF102030");
  game.ask("cmd TEXT=Box.styleinfo=");
  expect(game.ask("pixel X=5 Y=5").color).toBe("FFFFFFFF");
  expect(game.heard("problem")).toEqual([]);
});

it("sets a root's flags anew when its scene changes status", () => {
  const game = fakeGame("", { scenes: [{ name: "Level" }], files: { "Level.xml": "<div/>" } });
  game.ask("cmd TEXT=Level.visible=false; Level.enabled=false");
  game.script.switchTo("Level");
  expect(game.element("Level")).toMatchObject({ visible: "true", enabled: "true", size: "640,480" });
});
