import { expect, it } from "vitest";
import { fakeGame } from "../support/engine.ts";

it("refuses a value that holds the same list over and over", () => {
  const doubled = Array.from({ length: 40 }).reduce((list) => [list, list], []);
  expect(() => fakeGame().script.scene("Menu").set({ doubled })).toThrow("limited to 2000000 lists and objects");
});

it("leaves a scene empty rather than let the game's widgets fill the heap, and builds it once they fit", () => {
  const game = fakeGame('<each in="{range(count)}" as="i"><list/></each>', { model: { count: 50_001 } });
  expect(game.ask("ui.tree").MSG).toContain("the scenes together are over the limit of 200000 elements");
  game.script.scene("Menu").set({ count: 2 });
  expect(game.element("Menu").childCount).toBe("2");
});
