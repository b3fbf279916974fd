import { expect, it } from "vitest";
import { previewHost, textsIn } from "../support/host.ts";

// The caches-off law cannot see these, since both of its hosts read a model in the same way.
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
