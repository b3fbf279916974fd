import fc from "fast-check";
import { expect, it } from "vitest";
import { previewHost, textsIn } from "../support/host.ts";
import { runs } from "../support/runs.ts";

// The caches-off law cannot see these, since both of its hosts share what is equal between two models.
it.each([
  ['{"a": [1, 2]}', '{"a": [1, 2, 3]}', "[1,2,3]"],
  ['{"a": [1, 2]}', '{"a": [1]}', "[1]"],
  ['{"a": [2]}', '{"a": [2.0]}', "[2.0]"],
  ['{"a": [[0], []]}', '{"a": [[false], {}]}', "[[false],{}]"],
  ['{"a": {"x": 1, "y": 1}}', '{"a": {"y": 1, "x": 1}}', '{"y":1,"x":1}'],
  ['{"a": {"x": null}}', '{"a": {"y": null}}', '{"y":null}'],
  ['{"a": {"x": [1]}}', '{"a": {"x": [2], "x": [1]}}', '{"x":[2]}'],
  ['{"a": [1]}', '{"a": [1], "a": [2]}', "[2]"],
])("the model %s replaced by %s keeps nothing that differs", async (first, second, text) => {
  const { send, show } = await previewHost();
  await show("<p>{a}</p>");
  expect(textsIn(await send(`model A ${first}`, "frame", `model A ${second}`, "frame"))).toEqual([text]);
});

const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom("1", "1.0", "12", '"a"', '"]"', "null", "[]", "[1]", " [1] "),
    fc.array(tie("json"), { maxLength: 3 }).map((items) => `[${items}]`),
    fc
      .array(fc.tuple(fc.constantFrom("x", "y"), tie("json")), { maxLength: 3 })
      .map((fields) => `{${fields.map(([key, value]) => `"${key}":${value}`)}}`),
  ),
}));
const edit = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom("", " ", "1", "[1],", ",[2]", "]", ",", '"', '"z":0,'));

function isJson(text) {
  try {
    return JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}

it("reads a model that was edited anywhere as it would read it alone, and refuses just what is no JSON", async () => {
  const [cached, fresh] = [await previewHost(), await previewHost({ caches: false })];
  for (const host of [cached, fresh]) await host.show("<p>{a}</p>");
  await fc.assert(
    fc.asyncProperty(fc.array(json, { minLength: 3 }), fc.array(edit, { minLength: 5 }), async (items, edits) => {
      let list = `${items}`;
      for (const [at, removed, inserted] of [[0, 0, ""], ...edits]) {
        const edited = list.slice(0, at % list.length) + inserted + list.slice((at % list.length) + removed);
        const model = `{"a":[${edited}]}`;
        const reply = await cached.send(`model A ${model}`);
        expect(reply).toEqual(await fresh.send(`model A ${model}`));
        expect(await cached.send("frame")).toEqual(await fresh.send("frame"));
        const parses = isJson(model);
        if (parses) list = edited;
        // A brace that closes early ends the word, and the rest of the line is ignored.
        if (parses || !edited.includes("}")) expect(`${reply}`.startsWith("ok")).toBe(parses);
      }
    }),
    runs(60),
  );
});
