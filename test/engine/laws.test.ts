import { describe, expect, it } from "vitest";
import { at } from "../support/engine.ts";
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
