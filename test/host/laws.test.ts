import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { startHost } from "../../host/node/start-host.ts";
import { OurHost } from "../../kit/endpoints/our-host.ts";
import { serveStdio } from "../../kit/serve/stdio.ts";
import { loadLinePlacer } from "../../layout/node/load-yoga.ts";
import { DIALECT_NAMES } from "../../protocol/dialect-table.ts";
import { formStory } from "../support/form-stories.ts";
import { previewHost, request, textsIn } from "../support/host.ts";
import { runs } from "../support/runs.ts";
import { story } from "../support/stories.ts";
import { neighbourStory, styleStory } from "../support/style-stories.ts";

async function repliesTo(chunks: Buffer[], dialect) {
  let output = "";
  const input = (async function* () {
    yield* chunks;
  })();
  const stdout = async (reply) => {
    output += reply;
  };
  await serveStdio(await OurHost.open({ dialect }), { stdin: input, stdout, stderr: async () => {} });
  return output;
}

/** Plays each story to a host and to one with every cache off. Gives all their replies, which must be the same. */
async function repliesWithAndWithoutCaches(stories, dialect, count: number) {
  const lines = await loadLinePlacer();
  const replies: string[] = [];
  await fc.assert(
    fc.asyncProperty(stories, async (requests: string[]) => {
      const [cached, fresh] = [await startHost({ dialect, lines }), await startHost({ dialect, lines, caches: false })];
      for (const line of requests) {
        const reply = await cached.answer(line);
        expect(reply, line).toBe(await fresh.answer(line));
        replies.push(reply);
      }
    }),
    runs(count),
  );
  expect(replies.filter((reply) => reply.includes("internal error"))).toEqual([]);
  return replies;
}

/** What the forms must reach often enough for the law to say something about it. */
const IN_EVERY_DIALECT = {
  "a click among many siblings": /^call "A" "hit"/m,
  "a placeholder": /"Name"/,
  typing: /^set "A" "s"/m,
};
const IN_LATEST = {
  "a selection": /#5a96ff/,
  "a menu": /"Select all"/,
  "a slid text": /^text -\d/m,
  "a ring border": /^ring .* #ff0000 0.5$/m,
  "a keyed text with values": /"\d+ mal Los"/,
};

describe.each(DIALECT_NAMES)("the %s dialect", (dialect) => {
  it("answers every request as a host with every cache turned off does", async () => {
    const replies = await repliesWithAndWithoutCaches(story, dialect, 70);
    expect(replies.join("").split("\ntext ").length).toBeGreaterThan(1000);
  });

  it("does so too while one small thing at a time changes under many rules", async () => {
    const replies = await repliesWithAndWithoutCaches(styleStory, dialect, dialect === "latest" ? 10 : 40);
    expect(replies.join("").split("\ntext ").length).toBeGreaterThan(1000);
  });

  it("does so too for every pair of siblings that differ in one thing", async () => {
    const replies = await repliesWithAndWithoutCaches(fc.constant(neighbourStory()), dialect, 1);
    expect(replies.filter((reply) => reply.includes("#112233")).length, "a hovered twin").toBeGreaterThan(0);
  });

  it("does so too while a form is being filled in", async () => {
    const replies = await repliesWithAndWithoutCaches(formStory, dialect, dialect === "latest" ? 80 : 25);
    for (const [feature, sign] of Object.entries({ ...IN_EVERY_DIALECT, ...(dialect === "latest" && IN_LATEST) }))
      expect(replies.filter((reply) => sign.test(reply)).length, feature).toBeGreaterThan(5);
  });

  it("gives the same replies wherever its input is cut", async () => {
    await fc.assert(
      fc.asyncProperty(story, fc.array(fc.nat()), fc.constantFrom("\n", "\r\n"), async (lines, numbers, ending) => {
        const bytes = Buffer.from(lines.join(ending));
        const cuts = [0, ...numbers.map((number) => number % bytes.length).sort((a, b) => a - b)];
        const whole = await repliesTo([bytes], dialect);
        expect(whole.match(/^(ok|fail)\b/gm)).toHaveLength(lines.length);
        expect(
          await repliesTo(
            cuts.map((cut, index) => bytes.subarray(cut, cuts[index + 1])),
            dialect,
          ),
        ).toBe(whole);
        expect(
          await repliesTo(
            Array.from(bytes, (byte) => Buffer.of(byte)),
            dialect,
          ),
        ).toBe(whole);
      }),
      runs(10),
    );
  });
});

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
