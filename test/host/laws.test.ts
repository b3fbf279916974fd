import { describe, expect, it } from "vitest";
import { previewHost, request, textsIn } from "../support/host.ts";
import { hostLaws } from "./laws.ts";

describe("the latest dialect", () => hostLaws("latest"));

it("scrolls a box inside a relative one by its offset once, however many frames there are", async () => {
  const { send, show } = await previewHost();
  await show(
    '<div><div position="relative" left="3"><scroll w="50" h="50" scroll-top="10"><p h="90">a</p></scroll></div></div>',
  );
  expect(await send("input pointer 200 200 0", "frame", "input pointer 201 200 0", "frame")).toContain(
    'text 3 -10 16 8 #eeeeee 1 "a"',
  );
});

it("shows a new model in both of two components that share a key", async () => {
  const { send, show } = await previewHost({ dialect: "engine" });
  await send(request("load", "K", "<div><p>{word}</p></div>", ""), 'model K {"word": "old"}');
  await show('<div><each in="{range(2)}" key="k"><K/></each></div>');
  expect(textsIn(await send('model K {"word": "new"}', "frame"))).toEqual(["new", "new"]);
});

describe("a frame sees what random stories seldom change alone", () => {
  const latest = () => previewHost({ dialect: "latest" });

  it("siblings that move after the pointer has often been looked for among them", async () => {
    const { send, show } = await latest();
    await show(
      '<row><each in="{range(40)}"><hr on-pointermove="on(index)"/></each></row>',
      "hr { width: {w}; height: 9; margin: 0 }",
      { w: 10 },
    );
    for (let y = 0; y < 9; y++) await send(`input pointer 395 ${y} 0`, "frame");
    expect(await send('model A {"w": 20}', "input pointer 395 1 0", "frame")).toContain('call "A" "on" [19]');
  });

  it("a scroll bar's style", async () => {
    const { send, show } = await latest();
    await show(
      '<scroll w="50" h="50"><div w="9" h="100"/></scroll>',
      "scroll:hover .ui-scrollbar { background: #f00 }",
    );
    expect(await send("input pointer 1 1 0", "frame", "frame")).toContain("round 42 0 6 50 3 #ff0000 1");
  });

  it("a pointer that moved while another class was shown", async () => {
    const { send, show } = await latest();
    await send('load B "<row/>" ""');
    await show('<div w="9" h="9"/>', "div:hover { background: #f00 }");
    await send("show B", "input pointer 1 1 0", "frame");
    expect(await send("show A", "frame", "frame")).toContain("rect 0 0 9 9 #ff0000 1");
  });

  it("a new table of calls", async () => {
    const { send, show } = await latest();
    await show("<p>{f()}</p>");
    expect(textsIn(await send('calls A {"f": "new"}', "frame"))).toEqual(["new"]);
  });
});

it("writes a long frame rightly as it grows, changes and shrinks", async () => {
  const { send, show } = await previewHost();
  await show(`<div><each in="{range(n)}"><p>{index == at ? 'new' : index}</p></each></div>`, "", { n: 0 });
  for (const [n, at] of [
    [300, 0],
    [300, 299],
    [256, 299],
    [600, 256],
    [290, 256],
    [0, 0],
  ])
    expect(textsIn(await send(request("model", "A", { n, at }), "frame"))).toEqual(
      Array.from({ length: n }, (_, index) => (index === at ? "new" : `${index}`)),
    );
});
