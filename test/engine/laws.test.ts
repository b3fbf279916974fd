import { describe, expect, it } from "vitest";
import { engineLaws, play, TOUR } from "./laws.ts";

it("gives the same bytes and pixels with every cache off, as each kind of change is made", () => {
  const batches = TOUR.map((each) => ({ requests: each.split(" & "), looks: true }));
  expect(play("spec", batches, true)).toEqual(play("spec", batches, false));
});

describe("the latest dialect", () => engineLaws("latest"));
