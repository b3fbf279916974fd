import { describe, expect, it } from "vitest";
import { at, fakeGame } from "../support/engine.ts";
import { engineLaws, play, TOUR } from "./laws.ts";

it("gives the same bytes and pixels with every cache off, as each kind of change is made", () => {
  const batches = TOUR.map((each) => ({ requests: each.split(" & "), looks: true }));
  expect(play("spec", batches, true)).toEqual(play("spec", batches, false));
});

it.each([
  ["a style", `<hr ${at(0, 0, 50, 50)} style="z-index: {n * 9}" bg="red"/><hr ${at(9, 9, 50, 50)} bg="blue"/>`],
  ["an attribute", `<div ${at(0, 0, 9, 9)}><hr id="Far" ${at(20, 20, 50, 50)} parent-clip="{n == 0}"/></div>`],
  ["an ancestor's opacity", '<div opacity="{n ? 0.5 : 1}"><p background="red">Go</p></div>'],
])("does so too when nothing changes but %s", (_, ui) => {
  const batches = [0, 1, 0].map((n) => ({ requests: [`cmd TEXT=n=${n}`], looks: true }));
  expect(play("spec", batches, true, { ui, stock: [] })).toEqual(play("spec", batches, false, { ui, stock: [] }));
});

describe("the latest dialect", () => engineLaws("latest"));

it("draws an unclipped element whose ancestors are all out of sight", () => {
  const far = `<div ${at(5, -300, 20, 20)} parent-clip="false" background="#f00"/>`;
  const game = fakeGame(`<div ${at(0, 0, 50, 50)}><div ${at(0, 305, 9, 9)}>${far}</div></div>`);
  expect(game.ask("pixel X=10 Y=10").color).toMatch(/FF0000$/);
});
