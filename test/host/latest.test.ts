import { describe, expect, it } from "vitest";
import { errorsIn, previewHost, request, textsIn } from "../support/host.ts";

const latest = (options = {}) => previewHost({ dialect: "latest", ...options });
const callsIn = (lines: string[]) => lines.filter((line) => line.startsWith("call ")).map((line) => line.split('"')[3]);

it("reads a broken \\u escape as U+FFFD, in JSON only", async () => {
  const { send } = await latest();
  await send(
    String.raw`load A "<p>{s} \ud83d</p>" ""`,
    String.raw`model A {"s": "\ud83d\ude00 \ude00 \uzz \\uzz"}`,
    "show A",
  );
  expect(textsIn(await send("frame"))).toEqual(["😀 \uFFFD \uFFFDzz \\uzz \uFFFD"]);
  expect(await send(String.raw`show C:\users`)).toEqual([request("fail", String.raw`show C:\users: load it first`)]);
});

it.each([
  ["engine", 2],
  ["latest", 0],
])("in the %s dialect, says two bad property names %i more times after a load", async (dialect, again) => {
  const { show } = await previewHost({ dialect });
  const errors = async () => errorsIn(await show("<p/>", "p { colour: red; cursor: hand; color: nope }"));
  expect([(await errors()).length, (await errors()).length]).toEqual([3, 1 + again]);
});

describe("picking", () => {
  it("reaches an overhanging child only while the scope is hit, and gives the press to its nearest taker", async () => {
    const { send, show } = await latest();
    const overhang = '<div position="absolute" left="50" w="20" h="20"/>';
    const click = () => send("input pointer 60 10 1", "frame", "input pointer 60 10 0", "frame");
    await show(`<div><div w="20" h="20" on-click="go()" on-close="shut()">${overhang}</div></div>`);
    expect(callsIn(await click())).toEqual(["go"]);
    await show(`<div><div popover w="20" h="20" on-click="go()">${overhang}</div></div>`);
    expect(callsIn(await click())).toEqual([]);
  });

  it("misses a wheel taker where the pointer, moved down by the offset, is below the box", async () => {
    const { send, show } = await latest();
    await show(
      '<scroll w="100" h="100" scroll-top="50" on-scroll="scrolled()"><div w="90" h="400" on-wheel="taken()"/></scroll>',
    );
    const wheelAt = async (y: number) => callsIn(await send(`input pointer 10 ${y} 0`, "input wheel -1", "frame"));
    expect([await wheelAt(49), await wheelAt(50)]).toEqual([["taken"], ["scrolled", "taken"]]);
  });
});

describe.each(["spec", "engine", "latest"])("tabs in the %s dialect", (dialect) => {
  const button = (name: string, more = "") => `<button on-click="${name}()" ${more}/>`;
  const after = async (xml: string, ...keys: string[]) => {
    const { send, show } = await previewHost({ dialect });
    await show(`<div>${xml}</div>`);
    const reached: string[] = [];
    for (const key of keys)
      reached.push(...callsIn(await send(`input key ${key}`, "frame", "input key enter", "frame")));
    return reached.join(" ");
  };

  it("go down into an inner strip, and back up to the selected outer tab", async () => {
    const outer = button("a", 'role="tab" autofocus') + button("b", 'role="tab" aria-selected');
    const inner = button("x", 'role="tab"') + button("y", 'role="tab"');
    expect(
      await after(`<row>${outer}</row><row>${inner}</row>${button("z")}`, "down", "left", "down", "up", "up"),
    ).toBe("x y z x b");
  });

  it("stay on a tab that is alone, and walk on if its panel has no control", async () => {
    expect(await after(button("a", 'role="tab" aria-controls="none" autofocus') + button("z"), "right", "down")).toBe(
      "a z",
    );
  });
});
